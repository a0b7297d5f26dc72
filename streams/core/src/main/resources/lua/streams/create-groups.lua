#!lua flags=allow-oom
-- Creates a stream and its groups where they are missing. A group starts at 0 or at a time, and not at $, so that it
-- also gets the entries that were added before any of its consumers had ever run.
-- KEYS: the stream, its tally, the partition's losses.  ARGV: the stream's name, then each group and its time in ms, or 0.
-- Reply: 1 if a group that once existed had vanished, else 0. Safe to repeat.
-- include streams/entries
-- include streams/losses
local stream, tally, losses = unpack(KEYS)

-- Never past the last entry: if Redis's clock is behind the time, the group would skip entries that are still to come.
local function start_at(since)
  if since == '0' or redis.call('EXISTS', stream) == 0 then return '0' end
  local last = named(redis.call('XINFO', 'STREAM', stream))['last-generated-id']
  return is_before(last, since .. '-0') and last or since .. '-0'
end

-- The tally counts the entries before the start as finished.
local function count_before(start)
  if start == '0' then return 0 end
  local added = named(redis.call('XINFO', 'STREAM', stream))['entries-added']
  return added - #redis.call('XRANGE', stream, '(' .. start, '+', 'COUNT', 5000)
end

local vanished, groups = 0, (#ARGV - 1) / 2
for i = 2, #ARGV, 2 do
  local start = start_at(ARGV[i + 1])
  local created = redis.pcall('XGROUP', 'CREATE', stream, ARGV[i], start, 'MKSTREAM')
  if created.err and not string.find(created.err, 'BUSYGROUP') then return created end
  if not created.err and redis.call('HSET', tally, 'finished:' .. ARGV[i], count_before(start)) == 0 then
    vanished = vanished + 1
  end
end
if vanished > 0 then
  local info = named(redis.call('XINFO', 'STREAM', stream))
  record_loss(tally, losses, ARGV[1], info['entries-added'] - info.length)
end
-- A deleted stream takes all its groups with it. trim-stream.lua reports it, whichever service came here first.
if vanished > 0 and vanished == groups then redis.call('HINCRBY', tally, 'deletions', 1) end
return math.min(vanished, 1)
