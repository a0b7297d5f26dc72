-- An entry of a retry stream is the original's fields behind an envelope that says where it came from.
local ENVELOPE_SIZE = 8

local function wrap(origin, origin_id, attempts, failing_since, payload)
  local fields = {'_stream', origin, '_id', origin_id, '_attempts', attempts, '_since', failing_since}
  for _, value in ipairs(payload) do fields[#fields + 1] = value end
  return fields
end

local function origin_id_of(wrapped)
  return wrapped[4]
end

-- The original's fields, byte for byte, or nil if the entry has been deleted.
local function payload_of(stream, id)
  local entry = redis.call('XRANGE', stream, id, id)[1]
  if not entry then return nil end
  local fields, payload = entry[2], {}
  if fields[1] ~= '_stream' or fields[ENVELOPE_SIZE - 1] ~= '_since' or #fields == ENVELOPE_SIZE then return fields end
  for i = ENVELOPE_SIZE + 1, #fields do payload[#payload + 1] = fields[i] end
  return payload
end
