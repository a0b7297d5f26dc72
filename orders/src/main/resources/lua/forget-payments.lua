#!lua flags=allow-oom
-- Removes the sandbox ledger's rows of orders that are gone, and their money from its balance, which must equal the rows.
-- KEYS: the ledger, the balance.  ARGV: the order ids.
-- Reply: none. A repeated call finds no row, and changes nothing.
local ledger, balance = unpack(KEYS)
for _, row in ipairs(redis.call('HMGET', ledger, unpack(ARGV))) do
  local whole, fraction, currency = string.match(row or '', '^captured (%d+)%.?(%d*) (%u+)$')
  if whole then redis.call('HINCRBY', balance, currency, string.format('%d', -(whole .. fraction))) end
end
redis.call('HDEL', ledger, unpack(ARGV))
