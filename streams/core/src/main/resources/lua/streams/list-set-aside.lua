#!lua flags=no-writes
-- Gives one field of each retry and dead letter of a partition, and tells whether entries or groups have been removed
-- by hand. Entries move between these keys in both directions, so only reading all of them in one step is sure to miss
-- none. A dead letter keeps its id, so those that an earlier call has read are left out.
-- KEYS: the losses, the dead letters; each event stream and its tally; each group's retry stream, tally, backoff
--   set and scheduled set.
-- ARGV: the field's name, the most retries to read and the most dead letters, the id that the dead letters have been
--   read up to, the number of event streams; then each group's name.
-- Reply: 1 if a loss awaits repair; the groups that are missing; {group, value, group, value, ...}, or nil if there are
--   too many retries; the id that the dead letters have now been read up to; 1 if there may be more of them.
-- include streams/entries
-- include streams/envelope
-- include streams/trim-floor
-- include streams/arguments
local losses, dead_letters = take_keys(2)
local field, most, read_up_to, event_streams = take_args(4)
local room = tonumber(most)

local lost, missing = redis.call('EXISTS', losses), {}

-- Returns whether the stream exists.
local function check(stream, tally)
  if redis.call('EXISTS', stream) == 0 then
    lost = 1
    return false
  end
  local info = named(redis.call('XINFO', 'STREAM', stream))
  if info['entries-added'] - info.length ~= tonumber(redis.call('HGET', tally, 'gone') or 0) then lost = 1 end
  for _, group in ipairs(missing_groups(stream, tally)) do missing[#missing + 1] = group end
  return true
end

local found = {}
local function add(group, fields)
  local subject = subject_of(fields, field)
  room = room - 1
  if group and subject then
    table.insert(found, group)
    table.insert(found, subject)
  end
end

for _ = 1, tonumber(event_streams) do check(take_keys(2)) end

while more_args() do
  local group = take_args(1)
  local retries, tally, backoff, scheduled = take_keys(4)
  local floor = check(retries, tally) and floor_of(retries, tally)
  for _, entry in ipairs(floor and room >= 0 and redis.call('XRANGE', retries, floor, '+', 'COUNT', room + 1) or {}) do
    add(group, entry[2])
  end
  for _, member in ipairs(room >= 0 and redis.call('ZRANGE', backoff, 0, room) or {}) do
    add(group, decode_fields(member))
  end
  local now = now_ms() + (redis.call('HGET', tally, 'clockOffset') or 0)
  for _, member in ipairs(room >= 0 and redis.call('ZRANGE', scheduled, 0, now, 'BYSCORE', 'LIMIT', 0, room + 1) or {}) do
    add(group, decode_fields(member))
  end
end

if room < 0 then return {lost, missing, false, read_up_to, 0} end
local letters = redis.call('XRANGE', dead_letters, '(' .. read_up_to, '+', 'COUNT', most)
for _, entry in ipairs(letters) do
  local letter = named(entry[2])
  add(letter.group, decode_fields(letter.payload))
  read_up_to = entry[1]
end
return {lost, missing, found, read_up_to, #letters == tonumber(most) and 1 or 0}
