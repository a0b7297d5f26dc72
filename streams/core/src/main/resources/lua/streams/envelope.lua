-- An entry of a retry stream is the original's fields behind an envelope, which Envelope.java reads.
-- Stored retries may lack the last field, or have `_since` in place of the last three.
local ENVELOPE_FIELDS = 6
local IN_ENVELOPE = {
  _stream = true, _id = true, _attempts = true, _failingFor = true, _replayed = true, _lastError = true, _since = true}

local function wrap(payload, origin, origin_id, attempts, failing_for, replayed, last_error)
  local fields = {
    '_stream', origin, '_id', origin_id, '_attempts', attempts, '_failingFor', failing_for, '_replayed', replayed,
    '_lastError', last_error}
  for _, value in ipairs(payload) do fields[#fields + 1] = value end
  return fields
end

-- Reads the fields of a waiting retry or a dead letter. Anything else that someone has stored there is given as the one
-- field `_unreadable`. A consumer turns an entry with that field into a dead letter.
local function decode_fields(json)
  local unreadable = {'_unreadable', json or ''}
  local readable, fields = pcall(cjson.decode, json)
  if not readable or type(fields) ~= 'table' or #fields == 0 or #fields % 2 == 1 then return unreadable end
  for i, text in ipairs(fields) do
    if type(text) ~= 'string' and type(text) ~= 'number' then return unreadable end
    fields[i] = tostring(text)
  end
  return fields
end

-- When a retry's original was added, in ms, or nil if its envelope does not say. It needs entries.lua.
local function origin_millis_of(wrapped)
  return wrapped[3] == '_id' and millis_of(wrapped[4]) or nil
end

-- The original's fields, byte for byte, or nil if the entry has been deleted.
local function payload_of(stream, id)
  local entry = redis.call('XRANGE', stream, id, id)[1]
  if not entry then return nil end
  local fields, first, payload = entry[2], 1, {}
  if fields[1] ~= '_stream' or fields[5] ~= '_attempts' then return fields end
  local seen = {} -- A name that comes again is the original's own.
  while IN_ENVELOPE[fields[first]] and not seen[fields[first]] do seen[fields[first]], first = true, first + 2 end
  for i = first, #fields do payload[#payload + 1] = fields[i] end
  return #payload > 0 and payload or fields
end
