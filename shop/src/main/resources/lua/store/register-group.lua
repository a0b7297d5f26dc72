#!lua flags=allow-oom
-- Records a group and its streams. A group that is recorded already keeps its time.
-- KEYS: the store's record.  ARGV: the group's field, its time in ms, its streams with spaces between them.
-- Reply: the record as name, value, ... A repeated call changes nothing.
local record = KEYS[1]
local field, since, streams = unpack(ARGV)
local first_since = string.match(redis.call('HGET', record, field) or '', '^(%d+) ')
redis.call('HSET', record, field, (first_since or since) .. ' ' .. streams)
return redis.call('HGETALL', record)
