#!lua flags=allow-oom
-- Notices entries that were removed by hand, then trims what every group has finished.
-- KEYS: the stream, its tally, the partition's losses.  ARGV: the stream's name, how many entries to keep.
-- Reply: how many entries were trimmed, how many were found missing, and how often the whole stream was deleted.
--   Safe to repeat.
-- include streams/entries
-- include streams/trim-floor
-- include streams/losses
local stream, tally, losses = unpack(KEYS)
local name, keep = ARGV[1], tonumber(ARGV[2])

local info = named(redis.call('XINFO', 'STREAM', stream))
local counts = named(redis.call('HGETALL', tally))
local gone = info['entries-added'] - info.length
local missing = math.abs(gone - (counts.gone or 0))
if missing > 0 then record_loss(tally, losses, name, gone) end
local deletions = tonumber(counts.deletions or 0)
if deletions > 0 then redis.call('HDEL', tally, 'deletions') end

local floor = floor_of(stream, tally)
if not floor then return {0, missing, deletions} end

if millis_of(floor) ~= tonumber(counts.since) and (not counts.late or is_before(counts.late, floor)) then
  redis.call('HSET', tally, 'since', millis_of(floor))
end

local trimmed = trim_below(stream, floor, keep)
if trimmed > 0 then redis.call('HINCRBY', tally, 'gone', trimmed) end
return {trimmed, missing, deletions}
