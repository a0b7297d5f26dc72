#!lua flags=allow-oom
-- A worker's commit: for each entry that the consumer still owns, one guarded status change, the next event, the XACK.
-- KEYS: the fence, the step.  ARGV: the fence, the step, with the entry's id before each order's arguments.
-- Reply: for each, what step.take answers, or NOT_OWNED, as in a repeated call. Without an order the entry stays pending.
-- include fence
-- include step
local NOT_OWNED = -3
local step = begin_step(3, 5)
local reply, finished = {}, {}
for i = 0, #KEYS - step.first_key do
  local at = step.first_arg + 4 * i
  local entry_id = ARGV[at]
  local result = owned[entry_id] and step.take(KEYS[step.first_key + i], unpack(ARGV, at + 1, at + 3)) or NOT_OWNED
  if result >= OVERTAKEN then finished[#finished + 1] = entry_id end
  reply[i + 1] = result
end
step.finish()
acknowledge(finished)
return reply
