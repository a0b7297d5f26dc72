#!lua flags=allow-oom
-- Fetches reclaimed entries just before they run, and counts that as a delivery. Past the first read, the count thus
-- tells how often an entry was really started, and not how often it waited in a consumer that something else killed.
-- KEYS: those of ownership.lua.  ARGV: those of ownership.lua; for each entry its id and how often it was abandoned.
-- Reply: for each, its fields; none if another consumer owns it or it has been deleted. Safe to repeat.
-- include streams/ownership
local consumer = take_consumer()

local reply = {}
while more_args() do
  local entry_id, abandoned = take_args(2)
  local entry = consumer.owns[entry_id]
    and redis.call('XCLAIM', consumer.stream, consumer.group, consumer.name, 0, entry_id, 'RETRYCOUNT', abandoned + 1)[1]
  reply[#reply + 1] = entry and entry[2] or {}
end
return reply
