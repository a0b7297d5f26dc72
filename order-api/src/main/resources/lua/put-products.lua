#!lua
-- Creates or changes products: all of them, or none if any would be left with fewer units than orders hold.
-- KEYS: products, the SKU index, counts, received, and optionally an upload, which is a list of rows.
-- ARGV: the rows, or how many the upload has. A row is a SKU, its listing, and its stock or "" to leave that alone.
-- Reply: a list of {index from 0, reserved} for the first conflicts; how many listings were replaced.
-- A repeated call sets the same values again.
-- include chunks
-- include counts
local products, index, counts_key, received_key, upload = unpack(KEYS)
local MOST_CONFLICTS = 100
local rows = upload and redis.call('LRANGE', upload, 0, -1) or ARGV
if upload and #rows ~= 3 * ARGV[1] then return redis.error_reply('the upload has lost rows') end

local skus = {}
for n = 1, #rows / 3 do skus[n] = rows[3 * n - 2] end
local stored, received = get_fields(counts_key, skus), get_fields(received_key, skus)

local conflicts, listings, members, new_counts, new_received = {}, {}, {}, {}, {}
for n, sku in ipairs(skus) do
  listings[2 * n - 1], listings[2 * n] = sku, rows[3 * n - 1]
  members[2 * n - 1], members[2 * n] = '0', sku
  local stock = tonumber(rows[3 * n])
  if stock then
    local counts, at = parse_counts(stored[sku]), #new_counts
    if stock < counts.reserved and #conflicts < MOST_CONFLICTS then conflicts[#conflicts + 1] = {n - 1, counts.reserved} end
    new_received[at + 1], new_received[at + 2] = sku, string.format('%d', (received[sku] or 0) + stock - counts.stock)
    counts.stock = stock
    new_counts[at + 1], new_counts[at + 2] = sku, format_counts(counts)
  end
end

if #conflicts > 0 then return {conflicts, 0} end
local listed_before = redis.call('HLEN', products)
call_chunked('HSET', products, listings)
call_chunked('ZADD', index, members)
call_chunked('HSET', counts_key, new_counts)
call_chunked('HSET', received_key, new_received)
return {{}, #skus - (redis.call('HLEN', products) - listed_before)}
