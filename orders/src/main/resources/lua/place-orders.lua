#!lua
-- Stores new orders of one partition, each with its event. It has no allow-oom flag: when memory is full, Redis refuses
-- to start it, and the workers still drain.
-- KEYS: the orders stream, the index of pending orders, the count of orders; then each order's hash and its user's index.
-- ARGV: the changes channel; then for each order its id, its user id, its packed fields, its event's packed details.
-- Reply: for each, when it was placed in epoch microseconds, or 0 if the order exists, as in a repeated call.
local stream, pending, count = KEYS[1], KEYS[2], KEYS[3]
local time = redis.call('TIME')
local now = time[1] * 1000000 + time[2]

local reply, pending_rows, notices = {}, {}, {}
for i = 1, (#ARGV - 1) / 4 do
  local order, by_user = KEYS[2 * i + 2], KEYS[2 * i + 3]
  local id, user, fields, details = unpack(ARGV, 4 * i - 2, 4 * i + 1)

  if redis.call('EXISTS', order) == 1 then
    reply[i] = 0
  else
    -- Each order gets a microsecond of its own, so that the time can serve as a cursor.
    local n = #notices + 1
    local placed = string.format('%d', now + n)
    redis.call('HSET', order, 'status', 'pending', 'at:placed', placed, 'userId', user, cmsgpack.unpack(fields))
    redis.call('XADD', stream, '*', 'type', 'OrderPlaced', 'orderId', id, cmsgpack.unpack(details))
    redis.call('ZADD', by_user, placed, id)
    pending_rows[2 * n - 1], pending_rows[2 * n] = placed, id
    notices[n] = id .. ' placed ' .. user
    reply[i] = now + n
  end
end

if #notices > 0 then
  redis.call('ZADD', pending, unpack(pending_rows))
  redis.call('INCRBY', count, #notices)
  redis.call('PUBLISH', ARGV[1], table.concat(notices, '\n'))
end
return reply
