#!lua flags=no-writes
-- Lists the rights that Orderflow needs and this connection's user lacks. It runs none of the commands.
-- KEYS, ARGV: none.
-- Reply: ACL rules, such as +xadd or ~*.

-- A call of each command that Orderflow cannot do without. The number of arguments must be valid: Redis 7.0 does not
-- check it here, and may crash. The key is one that only the pattern ~* matches.
local NEEDED = {
  'ping', 'time', 'info', 'scan 0', 'evalsha sha 0',
  'del KEY', 'unlink KEY', 'exists KEY', 'expire KEY 1', 'pexpire KEY 1', 'pttl KEY', 'type KEY', 'rename KEY KEY',
  'get KEY', 'set KEY 1', 'setnx KEY 1', 'incr KEY', 'incrby KEY 1', 'decrby KEY 1',
  'hdel KEY f', 'hexists KEY f', 'hget KEY f', 'hgetall KEY', 'hincrby KEY f 1', 'hlen KEY', 'hmget KEY f',
  'hkeys KEY', 'hscan KEY 0', 'hset KEY f 1', 'hsetnx KEY f 1',
  'lrange KEY 0 0', 'rpush KEY m',
  'sadd KEY m', 'scard KEY', 'smembers KEY', 'smismember KEY m', 'srandmember KEY', 'srem KEY m',
  'zadd KEY 1 m', 'zcard KEY', 'zmscore KEY m', 'zrange KEY 0 0', 'zrangebylex KEY - +', 'zrem KEY m',
  'zscan KEY 0', 'zscore KEY m',
  'xack KEY g 0', 'xadd KEY * f 1', 'xautoclaim KEY g c 0 0', 'xclaim KEY g c 0 0', 'xdel KEY 0', 'xlen KEY',
  'xpending KEY g', 'xrange KEY - +', 'xrevrange KEY + -', 'xtrim KEY maxlen 0',
  'xread streams KEY 0', 'xreadgroup group g c streams KEY 0',
  'xgroup|create KEY g 0', 'xgroup|delconsumer KEY g c', 'xgroup|destroy KEY g',
  'xinfo|consumers KEY g', 'xinfo|groups KEY', 'xinfo|stream KEY',
}

-- Some hosted services cannot answer the question. A right counts as missing only if Redis says so.
local function denied(call)
  local words = {}
  for word in call:gmatch('[^ |]+') do
    words[#words + 1] = word
  end
  local answered, allowed = pcall(function() return redis.acl_check_cmd(unpack(words)) end)
  return answered and not allowed
end

-- Redis does not say whether the command or the key is at fault. If no key can be read, or none written, it is the key.
if (denied('get KEY') and denied('xlen KEY') and denied('hget KEY f'))
    or (denied('set KEY 1') and denied('xadd KEY * f 1') and denied('hset KEY f 1')) then
  return { '~* with +@read and +@write' }
end

local missing = {}
for _, call in ipairs(NEEDED) do
  if denied(call) then
    missing[#missing + 1] = '+' .. call:match('%S+')
  end
end
-- Channels are optional. But a user who may listen and not publish would get feeds that stay silent.
if not denied('psubscribe changes:any:*') and denied('publish changes:any:any news') then
  missing[#missing + 1] = '+publish'
end
return missing
