#!lua flags=allow-oom
-- The library's commit: for each entry that the consumer still owns, adds the next events and acknowledges the entry.
-- KEYS: those of ownership.lua; the next streams.
-- ARGV: those of ownership.lua; the entries' ids, packed; then each event, packed: the id of its entry, its stream's
--   key, and its fields.
-- Reply: the ids that the consumer does not own, which in a repeated call are all of them.
-- include streams/ownership
local consumer = take_consumer()
local owns = consumer.owns

while more_keys() do
  local key = take_keys(1)
  local actual = redis.call('TYPE', key).ok
  if actual ~= 'stream' and actual ~= 'none' then
    return redis.error_reply('WRONGTYPE ' .. key .. ' is a ' .. actual .. ', and not a stream')
  end
end

local finished, not_owned = {}, {}
for _, entry_id in ipairs({cmsgpack.unpack((take_args(1)))}) do
  local list = owns[entry_id] and finished or not_owned
  list[#list + 1] = entry_id
end

local function add(entry_id, next_stream, ...)
  if owns[entry_id] then redis.call('XADD', next_stream, '*', ...) end
end
for i = args_taken + 1, #ARGV do add(cmsgpack.unpack(ARGV[i])) end

consumer.acknowledge(finished)
return not_owned
