// Entries that wait for their next attempt, and why the last one failed.
import { get, nullIfAbsent, path } from './api.js';
import { count, duration } from './format.js';
import { Loaded, useLoad } from './load.js';
import { clip, empty, eventOf, Heading, Table } from './parts.js';
import { html } from './preact.js';
import { isRetries, sum } from './topology.js';

const PER_GROUP = 50;

export const Retries = ({ pulse }) => html`
  <${Heading} title="Retries" about="A failed entry is acknowledged and waits in a sorted set. When it is due, only its own group gets it again." />
  <${Loaded} from=${pulse}>${({ groups }) => html`<${OfGroups} groups=${groups} />`}<//>`;

function OfGroups({ groups }) {
  const names = groups.filter(({ reads }) => reads.some(read => isRetries(read.stream))).map(({ name }) => name);
  const read = name => get(path`admin/groups/${name}/retries`, { limit: PER_GROUP }).catch(nullIfAbsent);
  const waiting = useLoad(async () => (await Promise.all(names.map(read))).flatMap(page => page?.items ?? []), names);
  const large = groups.filter(({ reads }) => sum(reads, 'retrying') > PER_GROUP);
  return html`
    <${Loaded} from=${waiting}>${retries => (retries.length === 0 ? empty('No retry is waiting.') : retryTable(retries))}<//>
    ${large.map(({ name, reads }) => html`
      <p class="faint">${name} has ${count(sum(reads, 'retrying'))} retries. These are the ${PER_GROUP} that are due first.</p>`)}`;
}

/** In the order of their entries, which stays the same from one attempt to the next. */
export function retryTable(retries) {
  const keyOf = ({ entryId, key, stream }) => `${entryId} ${key} ${stream}`;
  return html`
    <${Table} columns=${['Group', 'Event', 'Last error', '#Attempts', '#Due in']} keyOf=${keyOf}
        rows=${retries.toSorted((a, b) => keyOf(a).localeCompare(keyOf(b)))}>
      ${retry => [
        html`${retry.group}<small class="under mono">${retry.key}</small>`,
        eventOf(retry.payload),
        retry.lastError ? clip(retry.lastError, 500) : html`<span class="faint">None. The worker chose to look again later.</span>`,
        count(retry.attempts),
        duration(Math.ceil(retry.dueInSeconds)),
      ]}
    <//>`;
}
