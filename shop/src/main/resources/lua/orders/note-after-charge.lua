#!lua flags=allow-oom
-- Stores the refunds and the dispute of an order's charge, unless another worker has since the caller read the order.
-- KEYS: the order's hash, the partition's counts of changes, its ledger, its list for the owner's attention.
-- ARGV: the order's id, its `reviews` as the caller read it, the new `afterCharge`, the changes (packed); then the
--   time and the name of each row of the ledger.
-- Reply: 1 if it was stored, else 0, as in a repeated call.
-- include streams/entries
local order, counts, ledger, attention = unpack(KEYS)
local id, reviews_read, after_charge, changes = unpack(ARGV)

local status, reviews = unpack(redis.call('HMGET', order, 'status', 'reviews'))
if not status or (reviews or '0') ~= reviews_read then return 0 end

for _, change in ipairs({cmsgpack.unpack(changes)}) do
  redis.call('HINCRBY', counts, change, 1)
  redis.pcall('ZADD', attention, now_ms(), id .. '.' .. change) -- a list of the wrong type must not stop a refund
end
redis.call('HSET', order, 'reviews', reviews_read + 1, 'afterCharge', after_charge)
if #ARGV > 4 then redis.pcall('ZADD', ledger, unpack(ARGV, 5)) end -- an index, which can be rebuilt
return 1
