#!lua flags=allow-oom
-- Replaces a field of a hash, unless it has changed since the caller read it. "" stands for a field that is absent.
-- KEYS: the hash, the snapshot of its slot.  ARGV: the field, its value as it was read, its new value.
-- Reply: 1 if it was replaced, else 0, as in a repeated call.
-- include store/snapshot
local hash, snapshot = unpack(KEYS)
local field, read, new = unpack(ARGV)

if (redis.call('HGET', hash, field) or '') ~= read then return 0 end
keep_old_values(snapshot, hash, {field}, 1)
if new == '' then redis.call('HDEL', hash, field) else redis.call('HSET', hash, field, new) end
return 1
