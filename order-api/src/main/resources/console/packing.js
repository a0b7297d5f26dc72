// The orders to pack, oldest first.
import { get } from './api.js';
import { Failure } from './failure.js';
import { plural, words } from './format.js';
import { Loaded, useLoad } from './load.js';
import { damagedOrders } from './orders.js';
import { badge, button, cursorOf, empty, Heading, link, onLines, orderLink, Pager, Table, time } from './parts.js';
import { html, useLayoutEffect, useRef, useState } from './preact.js';
import { linesToPack, reasonToHold, ship } from './ship.js';

export function Packing({ parameters, isAdmin }) {
  const cursor = cursorOf(parameters);
  const page = useLoad(() => get('to-pack', { cursor, limit: 25 }), [cursor]);
  const ready = page.data?.items.filter(order => !reasonToHold(order)) ?? [];
  const row = order => {
    const hold = reasonToHold(order);
    return [
      html`${orderLink(order.id)}<small class="under">${time(order.placedAt)}</small>`,
      html`${hold && html`<p>${badge('keep back', 'bad')} ${hold}</p>`}${linesToPack(order)}`,
      onLines(Object.values(order.shippingAddress ?? {})) || html`<span class="faint">No address</span>`,
      (isAdmin || !hold) && html`<div class="tools">
        <a class="button" href=${link('slips', { ids: order.id })}>Slip</a>
          ${button('Ship', () => ship(order, isAdmin), hold ? 'danger' : 'primary')}
      </div>`,
    ];
  };
  return html`
    <${Heading} title="Packing" about=${page.data ? `${plural(page.data.total, 'paid order')}, oldest first.` : 'Oldest first.'}>
      ${ready.length > 1 &&
        html`<a class="button" href=${link('slips', { ids: ready.map(({ id }) => id).join(',') })}>All ${ready.length} slips of this page</a>`}
    <//>
    <${Scanner} isAdmin=${isAdmin} />
    <${Loaded} from=${page}>${({ items, damaged, next }) => html`
      ${damagedOrders(damaged)}
      ${items.length === 0 ? empty(cursor ? 'There are no later orders.' : 'Nothing is waiting to be packed.') : html`
        <${Table} columns=${['Order', 'To pack', 'Address', '']} rows=${items} keyOf=${order => order.id}>${row}<//>`}
      <${Pager} page="packing" parameters=${parameters} next=${next} />`}
    <//>`;
}

/** A barcode scanner types what it reads, and then Enter. */
function Scanner({ isAdmin }) {
  const input = useRef();
  const [failure, setFailure] = useState(null);
  // On a phone, the keyboard would cover the list.
  useLayoutEffect(() => void (matchMedia('(pointer: coarse)').matches || input.current.focus()), []);
  const onSubmit = async event => {
    event.preventDefault();
    const q = input.current.value.trim();
    input.current.value = '';
    setFailure(null);
    if (q) await paidOrder(q).then(order => ship(order, isAdmin), setFailure);
  };
  return html`
    <form class="search wide" onSubmit=${onSubmit}>
      <input ref=${input} name="scan" placeholder="Scan a slip, or type an order’s id" aria-label="Scan a slip, or type an order’s id"
        autocomplete="off" autocapitalize="none" />
      <button>Open</button>
    </form>
    ${Boolean(failure) && html`<p class="notice bad" role="alert">${failure.message}</p>`}`;
}

async function paidOrder(q) {
  const { items: [order, another] } = await get('orders', { q, limit: 2 }, { seconds: 10 });
  if (!order || another) throw new Failure(`“${q}” names ${order ? 'more than one order' : 'no order'}.`);
  if (order.status !== 'paid') throw new Failure(`Order ${order.id} is ${words(order.status)}. Do not pack it.`);
  return order;
}
