#!lua flags=no-writes
-- Lists the entries of a backoff set or a scheduled set, the soonest due first.
-- KEYS: that set, the tally of its group's retry stream.
-- ARGV: how many to look at, the most bytes of each; optionally a field, and the value that it must have.
-- Reply: for each {ms until it is due, its fields}.
-- include streams/entries
-- include streams/envelope
-- include streams/sizes
local waiting, tally = unpack(KEYS)
local count, most, field, value = unpack(ARGV)

local now = now_ms() + (redis.call('HGET', tally, 'clockOffset') or 0)
local members, reply = redis.call('ZRANGE', waiting, 0, count - 1, 'WITHSCORES'), {}
for i = 1, #members, 2 do
  local fields = decode_fields(members[i])
  if not field or subject_of(fields, field) == value then
    reply[#reply + 1] = {math.max(members[i + 1] - now, 0), shortened(fields, tonumber(most))}
  end
end
return reply
