#!lua flags=allow-oom
-- Gives a dead letter back to the group that failed, through its retry stream. No other group sees it again.
-- KEYS: the dead letters, the group's retry stream, its tally.  ARGV: the dead letter's entry id.
-- Reply: 1, or 0 if there is no such dead letter, as in a repeated call, or if it names no group.
-- include streams/entries
-- include streams/envelope
-- include streams/sizes
local dead_letters, retries, tally = unpack(KEYS)
local entry = redis.call('XRANGE', dead_letters, ARGV[1], ARGV[1])[1]
local letter = entry and named(entry[2])
if not letter or not letter.group then return 0 end
local payload = shortened(decode_fields(letter.payload), math.huge)
local retry = wrap(payload, letter.stream or '', letter.entryId or '', '0', '0', '1', '')
add_late(retries, tally, origin_millis_of(retry) or now_ms(), retry)
return redis.call('XDEL', dead_letters, ARGV[1])
