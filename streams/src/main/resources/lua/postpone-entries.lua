#!lua flags=allow-oom
-- Moves entries into the group's backoff set, where they hold no slot, outlive restarts and do not stop trimming.
-- KEYS: the fence, the backoff set.
-- ARGV: the fence; for each entry its id, delay in ms, original stream and id, attempts, and when it first failed.
-- Reply: for each, 1, or 0 if the consumer does not own it, as in a repeated call.
-- include fence
-- include entries
-- include envelope
-- include move-out
local backoff, now = KEYS[3], now_ms()
return move_out(6, function(payload, delay, origin, origin_id, attempts, failing_since)
  redis.call('ZADD', backoff, now + delay, cjson.encode(wrap(origin, origin_id, attempts, failing_since, payload)))
end)
