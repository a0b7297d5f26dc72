// Turns the API's list of streams, each with its groups, into the streams and the groups of the picture.

/** Redis knows who reads a stream, but not who writes to it. These are the main writers. */
const WRITERS = new Map([
  ['orders', 'order-api'],
  ['inventory-results', 'inventory-service'],
  ['payment-results', 'payment-service'],
  ['order-changes', 'order-api'],
  ['payment-hints', 'order-api'],
]);
const GROUP_ORDER = ['inventory-service', 'payment-service', 'email-service'];

export const isRetries = stream => stream.startsWith('retries:');

export const sum = (items, field) => items.reduce((total, item) => total + item[field], 0);

/** The class that gives a stream the same colour on every page. */
export const colourOf = stream => `colour-${[...WRITERS.keys()].indexOf(stream) + 1}`;

export const inFlowOrder = reports => reports.toSorted(byPlaceIn([...WRITERS.keys()], report => report.stream));

export const writerOf = stream => WRITERS.get(stream);

export function groupsOf(streams) {
  const reads = streams.flatMap(({ stream, groups }) => groups.map(read => ({ ...read, stream })));
  return [...Map.groupBy(reads, read => read.group)]
    .map(([name, own]) => ({ name, reads: own, consumers: consumersOf(own) }))
    .toSorted(byPlaceIn(GROUP_ORDER, group => group.name));
}

/** The dead come first, so that they are seen however many replicas there are. */
function consumersOf(reads) {
  return [...Map.groupBy(reads.flatMap(read => read.consumers), consumer => consumer.name)]
    .map(([name, sightings]) => ({
      name,
      pending: sum(sightings, 'pending'),
      idleSeconds: Math.min(...sightings.map(sighting => sighting.idleSeconds)),
      alive: sightings.some(sighting => sighting.alive),
    }))
    .toSorted((a, b) => a.alive - b.alive || a.name.localeCompare(b.name));
}

function byPlaceIn(names, nameOf) {
  const place = item => (names.includes(nameOf(item)) ? names.indexOf(nameOf(item)) : names.length);
  return (a, b) => place(a) - place(b);
}
