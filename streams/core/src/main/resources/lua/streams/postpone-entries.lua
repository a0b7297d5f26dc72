#!lua flags=allow-oom
-- Moves entries into the group's backoff set or its scheduled set. There they hold no slot, outlive restarts and do
-- not stop trimming.
-- KEYS: those of ownership.lua; that set, the tally of the group's retry stream.
-- ARGV: those of ownership.lua; for each entry its id, its delay in ms, and the six values of its envelope.
-- Reply: for each, 1, or 0 if it was deleted or the consumer does not own it, as in a repeated call.
-- include streams/ownership
-- include streams/entries
-- include streams/backoff
-- include streams/envelope
local consumer = take_consumer()
local backoff, retry_tally = take_keys(2)
local now = backoff_time(retry_tally)

local reply, finished = {}, {}
while more_args() do
  local entry_id, delay = take_args(2)
  local envelope = {take_args(6)}
  local payload = consumer.owns[entry_id] and payload_of(consumer.stream, entry_id)
  if payload then
    redis.call('ZADD', backoff, now + delay, cjson.encode(wrap(payload, unpack(envelope))))
    finished[#finished + 1] = entry_id
  end
  reply[#reply + 1] = payload and 1 or 0
end
consumer.acknowledge(finished)
return reply
