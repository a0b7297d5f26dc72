-- The groups that the tally knows and the stream lacks: someone has destroyed them.
local function missing_groups(stream, tally)
  local present, missing = {}, {}
  for _, fields in ipairs(redis.call('XINFO', 'GROUPS', stream)) do present[named(fields).name] = true end
  for _, field in ipairs(redis.call('HKEYS', tally)) do
    local group = string.match(field, '^finished:(.*)')
    if group and not present[group] then missing[#missing + 1] = group end
  end
  return missing
end

-- XTRIM ignores groups. The floor is the oldest entry that any group, ours or not, has still to finish.
local function floor_of_groups(stream)
  local floor
  local function lower_to(id)
    if not floor or is_before(id, floor) then floor = id end
  end
  for _, fields in ipairs(redis.call('XINFO', 'GROUPS', stream)) do
    local group = named(fields)
    local millis, sequence = string.match(group['last-delivered-id'], '(%d+)-(%d+)')
    -- After XGROUP SETID an unread entry can be older than the pending ones.
    lower_to(millis .. '-' .. sequence + 1)
    if group.pending > 0 then lower_to(redis.call('XPENDING', stream, group.name)[2]) end
  end
  return floor
end

-- There is no floor while one of our groups is missing, until it has been created again or retired.
local function floor_of(stream, tally)
  return #missing_groups(stream, tally) == 0 and floor_of_groups(stream) or nil
end

-- Trims entries below the floor until `keep` are left, and returns how many. XTRIM with ~ cheaply removes whole internal
-- nodes. The few entries that remain are counted and trimmed exactly.
local function trim_below(stream, floor, keep)
  local MOST_AT_ONCE = 50000
  local length = redis.call('XLEN', stream)
  local excess = math.min(length - keep, MOST_AT_ONCE)
  if excess <= 0 then return 0 end
  local trimmed = redis.call('XTRIM', stream, 'MINID', '~', floor, 'LIMIT', excess)
  local rest = excess > trimmed and #redis.call('XRANGE', stream, '-', '(' .. floor, 'COUNT', excess - trimmed) or 0
  if rest > 0 then trimmed = trimmed + redis.call('XTRIM', stream, 'MAXLEN', length - trimmed - rest) end
  return trimmed
end
