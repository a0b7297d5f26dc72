#!lua flags=allow-oom
-- Trims a stream that other programs use too. They may trim it and destroy its groups, so neither counts as a loss.
-- KEYS: the stream.  ARGV: how many entries to keep, the caller's group or ''.
-- Reply: how many entries were trimmed. Safe to repeat.
-- include streams/entries
-- include streams/trim-floor
local stream, keep, group = KEYS[1], tonumber(ARGV[1]), ARGV[2]
if redis.call('XLEN', stream) <= keep then return 0 end
-- The caller's group may have still to be created, and it will start at the first entry.
if group ~= '' and redis.pcall('XPENDING', stream, group).err then return 0 end

local NO_FLOOR = '18446744073709551615-0'
return trim_below(stream, floor_of_groups(stream) or NO_FLOOR, keep)
