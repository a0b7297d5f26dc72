// Calls order-api with the key. Whatever goes wrong becomes a Failure.
import { Failure, refusal, silence } from './failure.js';
import { key, signOut } from './session.js';

const READ_SECONDS = 4;
const WRITE_SECONDS = 10;
const UNKNOWN_KEY = 'That key is not known here.';

/** For a call whose time grows with the store. */
export const SLOW = { seconds: 1800 };

/** path`orders/${id}` encodes whatever is put in. */
export const path = (parts, ...values) => String.raw({ raw: parts }, ...values.map(encodeURIComponent));

export function query(parameters) {
  const given = Object.entries(parameters).filter(([, value]) => value);
  return given.length ? '?' + new URLSearchParams(given) : '';
}

export const get = (route, parameters = {}, options = {}) =>
  call('GET', route + query(parameters), undefined, { seconds: READ_SECONDS, ...options });

/** The body is a value to send as JSON, or a CSV file. */
export const send = (method, route, body, options = {}) => call(method, route, body, { seconds: WRITE_SECONDS, ...options });

/** For `.catch`, where it is no fault that the thing does not exist. */
export const nullIfAbsent = failure => (failure.status === 404 ? null : Promise.reject(failure));

/** Saves the file only once all of it has arrived. */
export async function download(name, route, parameters = {}) {
  const href = URL.createObjectURL(await get(route, parameters, { ...SLOW, accept: 'text/csv' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function call(method, route, body, { seconds, accept = 'application/json', idempotencyKey, signal }) {
  const sentKey = key();
  if (!/^[ -~]+$/.test(sentKey ?? '')) throw unknownKey(sentKey);
  const isFile = body instanceof Blob;
  const { response, answer } = await exchange(route, {
    method,
    headers: {
      Authorization: `Bearer ${sentKey}`,
      Accept: accept,
      'Content-Type': isFile ? 'text/csv' : 'application/json',
      ...(idempotencyKey && { 'Idempotency-Key': idempotencyKey }),
    },
    body: isFile ? body : JSON.stringify(body),
    cache: 'no-store',
    signal: AbortSignal.any([AbortSignal.timeout(seconds * 1000), signal].filter(Boolean)),
  }).catch(() => Promise.reject(silence(method)));
  if (response.status === 401) throw unknownKey(sentKey);
  if (!response.ok) throw refusal(method, response.status, answer);
  return answer;
}

async function exchange(route, request) {
  const response = await fetch(route, request);
  const isJson = response.status !== 204 && response.headers.get('Content-Type')?.includes('json');
  return { response, answer: await (isJson ? response.json() : response.blob()) };
}

function unknownKey(sentKey) {
  if (sentKey !== null && sentKey === key()) signOut(UNKNOWN_KEY);
  return new Failure(UNKNOWN_KEY);
}
