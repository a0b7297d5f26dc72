// Lists orders, and finds them by whatever a buyer quotes.
import { get } from './api.js';
import { moment, money, words } from './format.js';
import { Loaded, useLoad } from './load.js';
import { statusBadges } from './order-facts.js';
import { Choices, cursorOf, empty, Heading, link, notice, orderLink, Pager, Table, time } from './parts.js';
import { html, useState } from './preact.js';

const PAGE = 25;
const LINES_SHOWN = 3;
const STATUSES = ['pending', 'reserved', 'awaiting-payment', 'paid', 'shipped', 'out-of-stock', 'declined', 'expired', 'cancelled'];

export function Orders({ parameters }) {
  const { q, status } = parameters;
  const [progress, setProgress] = useState({});
  const page = useLoad(
    signal => firstMatches({ q, status, cursor: cursorOf(parameters) }, signal, place => setProgress({ q, place })),
    [q, status, parameters.pages], q ? 'costly' : 'live');
  const searching = progress.q === q && progress.place ? `Searched back to ${moment(progress.place / 1000)}…` : 'Loading…';
  const none = `No ${parameters.pages ? 'older ' : ''}${status ? `${words(status)} ` : ''}order ${q ? 'matches' : 'is stored'}.`;
  return html`
    <${Heading} title="Orders" about=${q ? `Those that match “${q}”, newest first.` : 'Newest first.'} />
    <${Choices} caption="Status" page="orders"
      of=${[[{ q }, !status, 'any'], ...STATUSES.map(name => [{ q, status: name }, name === status, words(name)])]} />
    <${Loaded} from=${page} waiting=${searching}>${({ items, damaged, next }) => html`
      ${damagedOrders(damaged)}
      ${items.length === 0 ? empty(none) : orderTable(items)}
      <${Pager} page="orders" parameters=${parameters} next=${next} />`}
    <//>`;
}

/** A search that no index serves reads a part of the orders with each call. */
async function firstMatches(filter, signal, onProgress) {
  const read = cursor => get('orders', { ...filter, cursor, limit: PAGE }, { signal, ...(filter.q && { seconds: 10 }) });
  let page = await read(filter.cursor);
  while (filter.q && page.items.length === 0 && page.next) {
    onProgress(page.next);
    const { damaged = [], ...older } = await read(page.next);
    page = { ...older, damaged: [...(page.damaged ?? []), ...damaged].slice(0, PAGE) };
  }
  return page;
}

export const damagedOrders = (damaged = []) =>
  damaged.map(({ id, detail }) => notice('bad', detail, html`<a class="button" href=${link('order', { id })}>Look at it</a>`));

const orderTable = orders => html`
  <${Table} columns=${['Order', 'Status', 'Buyer', 'Items', '#Total']} rows=${orders} keyOf=${order => order.id}>
    ${order => [
      html`${orderLink(order.id)}<small class="under">${time(order.placedAt)}</small>`,
      statusBadges(order),
      order.email ? html`<bdi>${order.email}</bdi><small class="under"><bdi>${order.userId}</bdi></small>`
        : html`<span class="faint">erased</span>`,
      html`
        ${order.items.slice(0, LINES_SHOWN).map(item => html`<div class="short">${item.quantity} × <bdi>${item.name}</bdi></div>`)}
        ${order.items.length > LINES_SHOWN && html`<small class="under">and ${order.items.length - LINES_SHOWN} more</small>`}`,
      money(order.total, order.currency),
    ]}
  <//>`;
