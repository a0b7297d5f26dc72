// The one way in which pages read: again and again, keeping what was last read while a read fails.
import { html, useEffect, useState } from './preact.js';

const EVERY_MS = 1000;
const PAUSE_PER_WORK = 20;

const events = new EventTarget();
const failing = new Map();

/** After a change, so that no page waits for its next read to show it. */
export const reloadAll = () => events.dispatchEvent(new Event('reload'));

/**
 * Gives { data, failure, busy }, which starts empty whenever the inputs change. `read` gets a signal that ends with the
 * page. The pace is 'live' (every second), 'costly' (the longer a read takes, the rarer) or 'once' (until it succeeds).
 */
export function useLoad(read, inputs, pace = 'live') {
  const id = JSON.stringify(inputs);
  const [state, setState] = useState({});
  useEffect(() => {
    const visit = new AbortController();
    keepReading(read, pace, visit.signal, loaded => setState({ ...loaded, id }));
    return () => {
      visit.abort();
      noteOutage(visit.signal, null);
    };
  }, [id]);
  return state.id === id ? state : {};
}

/** The failure that keeps any read on the page from being current, and when the oldest data on it was read. */
export function useOutage() {
  const [outage, setOutage] = useState(null);
  useEffect(() => {
    const update = () => setOutage([...failing.values()].toSorted((a, b) => (a.at ?? 1e15) - (b.at ?? 1e15))[0] ?? null);
    events.addEventListener('outage', update);
    return () => events.removeEventListener('outage', update);
  }, []);
  return outage;
}

/** Shows what `children` makes of the data, or else why there is none. */
export function Loaded({ from: { data, failure }, waiting = 'Loading…', children }) {
  if (data !== undefined) return html`<div class="stack loaded">${children(data)}</div>`;
  if (failure && !failure.passing) return html`<p class="notice bad" role="alert">${failure.message}</p>`;
  return html`<p class="empty">${failure ? 'This could not be read yet.' : waiting}</p>`;
}

async function keepReading(read, pace, signal, show) {
  let last = {};
  let reloads = 0;
  let tookBefore = 0;
  events.addEventListener('reload', () => reloads++, { signal });
  while (!signal.aborted) {
    const [began, reloadsBefore] = [Date.now(), reloads];
    if (pace === 'once') show({ ...last, busy: true });
    last = await read(signal).then(
      data => ({ data, at: Date.now() }),
      failure => (failure.passing ? { ...last, failure } : { failure }));
    if (signal.aborted) return;
    noteOutage(signal, last.failure?.passing ? last : null);
    show(last);
    // One slow read says nothing about its cost: Redis may have stalled, or the phone may have slept.
    const took = Date.now() - began;
    const cost = Math.min(took, tookBefore);
    tookBefore = last.failure ? 0 : took;
    if (reloads === reloadsBefore) await pause(last.failure?.passing ? EVERY_MS : delayOf(pace, cost), signal);
    while (document.hidden && !signal.aborted) await pause(null, signal, document, 'visibilitychange');
  }
}

const delayOf = (pace, took) => ({ live: EVERY_MS, costly: Math.max(EVERY_MS, took * PAUSE_PER_WORK), once: null })[pace];

/** Ends after that time, at the event, or with the page. */
function pause(milliseconds, signal, target = events, event = 'reload') {
  const over = new AbortController();
  return new Promise(wake => {
    if (milliseconds !== null) setTimeout(wake, milliseconds);
    target.addEventListener(event, wake, { signal: over.signal });
    signal.addEventListener('abort', wake, { signal: over.signal });
  }).then(() => over.abort());
}

function noteOutage(reader, state) {
  if (state) failing.set(reader, state);
  else if (!failing.delete(reader)) return;
  events.dispatchEvent(new Event('outage'));
}
