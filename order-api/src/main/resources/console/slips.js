// Packing slips, one to a sheet. They show no prices.
import { get, path } from './api.js';
import { barcode } from './barcode.js';
import { moment, words } from './format.js';
import { Loaded, useLoad } from './load.js';
import { button, Heading, link, notice, onLines } from './parts.js';
import { html } from './preact.js';
import { linesToPack, reasonToHold } from './ship.js';

export function Slips({ parameters: { ids = 'none' } }) {
  const orders = useLoad(() => Promise.all(ids.split(',').map(id => get(path`orders/${id}`))), [ids], 'costly');
  return html`
    <${Heading} title="Packing slips" about="Each is printed on a sheet of its own. Scan its barcode under Packing to ship the order.">
      <a class="button" href=${link('packing')}>Back to packing</a>${button('Print', () => print(), 'primary')}
    <//>
    <${Loaded} from=${orders}>${all => all.map(slip)}<//>`;
}

function slip(order) {
  const hold = order.status === 'paid' ? reasonToHold(order) : `The order is ${words(order.status)}.`;
  return html`
    <article key=${order.id} class="slip">
      <div class="title">
        <div><h2>Packing slip</h2><p>Order <span class="mono">${order.id}</span></p><p>Placed ${moment(order.placedAt)}</p></div>
        ${barcode(order.id)}
      </div>
      ${hold && notice('bad', `Do not pack this. ${hold}`)}
      ${Boolean(order.shippingAddress) && html`<address>${onLines(Object.values(order.shippingAddress))}</address>`}
      ${Boolean(order.toPack) && linesToPack(order)}
    </article>`;
}
