#!lua flags=allow-oom
-- The library's commit: for each entry that the consumer still owns, adds the next events and acknowledges the entry.
-- KEYS: those of ownership.lua; the next streams.
-- ARGV: those of ownership.lua; for each entry its id and how many events follow; for each of those, the number of its
--   stream and its packed fields.
-- Reply: for each entry, APPLIED, or NOT_OWNED, as in a repeated call.
-- include streams/ownership
local consumer = take_consumer()

local next_streams = {}
while more_keys() do
  local key = take_keys(1)
  local actual = redis.call('TYPE', key).ok
  if actual ~= 'stream' and actual ~= 'none' then
    return redis.error_reply('WRONGTYPE ' .. key .. ' is a ' .. actual .. ', and not a stream')
  end
  next_streams[#next_streams + 1] = key
end

local results, finished = {}, {}
while more_args() do
  local entry_id, count = take_args(2)
  local owned = consumer.owns[entry_id]
  for _ = 1, tonumber(count) do
    local number, fields = take_args(2)
    if owned then redis.call('XADD', next_streams[tonumber(number)], '*', cmsgpack.unpack(fields)) end
  end
  if owned then finished[#finished + 1] = entry_id end
  results[#results + 1] = owned and 'APPLIED' or 'NOT_OWNED'
end
consumer.acknowledge(finished)
return results
