#!lua flags=no-writes
-- Finds the entries of one subject in a range of a stream, and tells how far each group has got with them.
-- KEYS: the stream.
-- ARGV: XRANGE or XREVRANGE, from, to, how many to look at, the most bytes of each, a field and its value.
-- Reply: for each {id, fields, for each group {name, 1 if it was delivered, its row of XPENDING if it has one}}.
-- include streams/entries
-- include streams/sizes
local stream = KEYS[1]
local command, from, to, count, most, field, value = unpack(ARGV)

local function readers(id)
  local rows = {}
  for i, fields in ipairs(redis.call('XINFO', 'GROUPS', stream)) do
    local group = named(fields)
    local delivered = is_before(group['last-delivered-id'], id) and 0 or 1
    rows[i] = {group.name, delivered, redis.call('XPENDING', stream, group.name, id, id, 1)[1]}
  end
  return rows
end

local reply = {}
for _, entry in ipairs(redis.call(command, stream, from, to, 'COUNT', count)) do
  if subject_of(entry[2], field) == value then
    reply[#reply + 1] = {entry[1], shortened(entry[2], tonumber(most)), readers(entry[1])}
  end
end
return reply
