#!lua flags=allow-oom
-- Removes the sandbox ledger's rows of orders that are gone, and their money from its balance, which must equal the
-- rows.
-- KEYS: the ledger, the balance, the snapshot.  ARGV: the order ids.
-- Reply: none. A repeated call finds no row, and changes nothing.
-- include store/snapshot
-- include payments/kept
local ledger, balance, snapshot = unpack(KEYS)
keep_old_values(snapshot, ledger, ARGV, 1)
for _, row in ipairs(redis.call('HMGET', ledger, unpack(ARGV))) do
  local kept, currency = kept_by(row)
  -- A balance that cannot be read is left to the repair.
  if kept then redis.pcall('HINCRBY', balance, currency, string.format('%d', -kept)) end
end
redis.call('HDEL', ledger, unpack(ARGV))
