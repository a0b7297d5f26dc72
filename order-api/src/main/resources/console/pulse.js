// Reads the state of the streams once a second, and works out rates from the counts that Redis keeps.
import { get } from './api.js';
import { useLoad } from './load.js';
import { useRef } from './preact.js';
import { groupsOf, inFlowOrder } from './topology.js';

const HISTORY = 40;
const RATE_OVER = 2;

/** Its data is { shop, streams, groups }. A stream has `rates`, oldest first, and each read of a group has a `rate`. */
export function usePulse(allowed) {
  const samples = useRef([]);
  return useLoad(async () => {
    if (!allowed) return undefined;
    const [{ items }, shop] = await Promise.all([get('admin/streams'), get('admin/shop')]);
    samples.current = [...samples.current.slice(1 - HISTORY - RATE_OVER), { at: performance.now() / 1000, items }];
    const streams = inFlowOrder(items).map(stream => withRates(stream, samples.current));
    return { shop, streams, groups: groupsOf(streams) };
  }, [allowed], allowed ? 'live' : 'once');
}

function withRates(stream, samples) {
  const itself = ({ items }) => items.find(other => other.stream === stream.stream);
  const finished = group => sample => itself(sample)?.groups.find(read => read.group === group)?.finished;
  return {
    ...stream,
    rates: rates(samples, sample => itself(sample)?.added),
    groups: stream.groups.map(read => ({ ...read, rate: rates(samples, finished(read.group)).at(-1) })),
  };
}

function rates(samples, countOf) {
  const known = samples.slice(1).map((sample, index) => {
    const earlier = samples[Math.max(0, index + 1 - RATE_OVER)];
    return Math.max(0, (countOf(sample) - countOf(earlier)) / (sample.at - earlier.at) || 0);
  });
  return [...Array(HISTORY).fill(0), ...known].slice(-HISTORY);
}
