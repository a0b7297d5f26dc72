#!lua flags=allow-oom
-- Removes a damaged order's hash and its rows in the indexes by status.
-- KEYS: the order's hash; then the index of each status.  ARGV: the order's id, its status as the caller read it.
-- Reply: how many keys and rows it removed, which is 0 in a repeated call; or nil if the status has changed.
local order, id, status_read = KEYS[1], ARGV[1], ARGV[2]

local status = redis.pcall('HGET', order, 'status')
if (type(status) == 'string' and status or '') ~= status_read then return nil end
local removed = redis.call('DEL', order)
for i = 2, #KEYS do removed = removed + redis.call('ZREM', KEYS[i], id) end
return removed
