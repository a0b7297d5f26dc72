// What a group's consumers hold, and handing an entry to another of them.
import { get, path, send } from './api.js';
import { ask } from './ask.js';
import { count, duration, plural } from './format.js';
import { Loaded, useLoad } from './load.js';
import { button, Choices, cursorOf, empty, eventOf, Heading, link, Pager, Table, whereIs } from './parts.js';
import { html, useMemo } from './preact.js';
import { colourOf, sum } from './topology.js';

const PAGE = 25;

export const Pending = ({ parameters, pulse }) => html`
  <${Heading} title="Pending"
    about="Delivered and not yet acknowledged (XPENDING). A silent consumer’s entries are taken over after the claim time." />
  <${Loaded} from=${pulse}>${({ groups }) => html`<${OfGroups} groups=${groups} parameters=${parameters} />`}<//>`;

function OfGroups({ groups, parameters }) {
  // What the address leaves open is chosen once, so that the list does not change under the user.
  const chosen = useMemo(() => choose(groups, parameters), [parameters.group, parameters.stream]);
  const route = path`admin/streams/${chosen.stream}/groups/${chosen.group}/pending`;
  const cursor = cursorOf(parameters);
  const page = useLoad(() => get(route, { cursor, limit: PAGE }), [route, cursor]);
  const { reads = [], consumers = [] } = groups.find(({ name }) => name === chosen.group) ?? {};
  const alive = consumers.filter(consumer => consumer.alive).map(consumer => consumer.name);
  const retrying = sum(reads, 'retrying');

  const row = pending => {
    const { entry, consumer, idleSeconds, deliveries } = pending;
    const others = alive.filter(name => name !== consumer);
    return [
      whereIs(entry),
      eventOf(entry.fields),
      alive.includes(consumer) ? html`<span class="light good">${consumer}</span>` : html`<span class="light bad">${consumer} (silent)</span>`,
      duration(idleSeconds),
      count(deliveries),
      others.length > 0 ? button('Hand over', () => handOver(route, pending, others)) : html`<span class="faint">No other consumer</span>`,
    ];
  };
  return html`
    <div class="stack tight">
      <${Choices} caption="Group" page="pending"
        of=${groups.map(group => [{ group: group.name }, group.name === chosen.group, group.name, sum(group.reads, 'pending')])} />
      <${Choices} caption="Stream" page="pending" of=${reads.map(({ stream, pending }) => [
        { ...chosen, stream }, stream === chosen.stream, html`<span class="swatch ${colourOf(stream)}">${stream}</span>`, pending])} />
    </div>
    <${Loaded} from=${page}>${({ items, next }) => html`
      ${items.length === 0 ? empty('Nothing is pending here.') : html`
        <${Table} columns=${['Entry', 'Event', 'Owner', '#Idle', '#Deliveries', '']} rows=${items} keyOf=${({ entry }) => entry.id}>${row}<//>`}
      <${Pager} page="pending" parameters=${{ ...parameters, ...chosen }} next=${next} />`}
    <//>
    ${retrying > 0 && html`
      <p class="faint">This group also has <a href=${link('retries')}>${plural(retrying, 'retry', 'retries')} waiting</a>,
        which no consumer holds.</p>`}`;
}

function choose(groups, { group: name, stream }) {
  const fullest = (items, sizeOf) => items.reduce((best, item) => (sizeOf(item) > sizeOf(best) ? item : best));
  const group = groups.find(other => other.name === name) ?? fullest(groups, ({ reads }) => sum(reads, 'pending'));
  const read = group.reads.find(other => other.stream === stream) ?? fullest(group.reads, ({ pending }) => pending);
  return { group: group.name, stream: read.stream };
}

function handOver(route, { entry, consumer: owner }, others) {
  const what = entry.fields.orderId ? `the entry of order ${entry.fields.orderId}` : `entry ${entry.entryId}`;
  return ask({
    title: `Hand over ${what}`,
    body: html`
      <p>This is an <code>XCLAIM</code>. ${owner} may finish its attempt, but can no longer commit it.</p>
      <label class="field">To<select name="consumer">${others.map(name => html`<option value=${name}>${name}</option>`)}</select></label>`,
    verb: 'Hand over',
    run: async ({ consumer }) => {
      await send('POST', route + path`/${entry.id}/claim`, { consumer });
      return `${consumer} now owns ${what}.`;
    },
  });
}
