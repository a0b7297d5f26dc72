#!lua flags=no-writes
-- Reads a page of dead letters, newest first, without the fields that are too long to show.
-- KEYS: the dead letters.
-- ARGV: the newest id, the oldest id, how many to look at, the most bytes of each payload; optionally a field of the
--   payload, and the value that it must have.
-- Reply: for each {id, its own fields, its payload's fields}.
-- include streams/entries
-- include streams/envelope
-- include streams/sizes
local newest, oldest, count, most, field, value = unpack(ARGV)
local MOST_BYTES_OF_OWN_FIELDS = 4096

local letters = {}
for _, letter in ipairs(redis.call('XREVRANGE', KEYS[1], newest, oldest, 'COUNT', count)) do
  local own = letter[2]
  local payload = decode_fields(named(own).payload)
  if not field or subject_of(payload, field) == value then
    for i = 1, #own, 2 do
      if own[i] == 'payload' then own[i + 1] = '' end
    end
    letters[#letters + 1] = {letter[1], shortened(own, MOST_BYTES_OF_OWN_FIELDS), shortened(payload, tonumber(most))}
  end
end
return letters
