// Marks an order as shipped. With the carrier remembered, scanning the parcel's label is all that it takes.
import { get, nullIfAbsent, path, send } from './api.js';
import { ask } from './ask.js';
import { Failure } from './failure.js';
import { count, isZero } from './format.js';
import { named, unchanged } from './order-actions.js';
import { isDisputed, nameOf } from './order-facts.js';
import { Field, notice, onLines, Tick } from './parts.js';
import { html } from './preact.js';

const LAST_CARRIER = 'orderflow-carrier';
const LONGEST_TRACKING_NUMBER = 100;
const LIKE_AN_ORDER_ID = /^[a-z\d]{20}$/;

/** Why a paid order should stay on the shelf, or null. */
export function reasonToHold(order) {
  const cents = amount => BigInt(amount.replace('.', ''));
  const asked = (order.refunds ?? []).filter(({ status }) => status !== 'failed').reduce((sum, { amount }) => sum + cents(amount), 0n);
  if (isDisputed(order)) return 'The buyer has disputed the payment.';
  if (order.toPack.length === 0) return 'All of its items have been refunded.';
  return order.payment.status === 'refunded' || (!isZero(order.total) && asked >= cents(order.total)) ? 'All of its money is refunded.' : null;
}

export const linesToPack = order => html`
  <ul class="to-pack">${order.toPack.map(({ sku, quantity }) => html`
    <li><b>${count(quantity)} ×</b><span><bdi>${nameOf(order, sku)}</bdi> <small class="mono faint">${sku}</small></span></li>`)}</ul>`;

export function ship(order, isAdmin) {
  const hold = reasonToHold(order);
  const carrier = localStorage.getItem(LAST_CARRIER);
  return ask({
    title: `Ship ${named(order)}`,
    body: html`
      ${hold && notice('bad', `${hold} ${isAdmin ? 'Ship it only if you mean to.' : 'Only the shop’s owner can ship it.'}`)}
      ${linesToPack(order)}
      <div class="faint">${onLines(Object.values(order.shippingAddress ?? {}))}</div>
      <${Field} label="Carrier" name="carrier" value=${carrier} autofocus=${!carrier} />
      <${Field} label="Tracking number" name="trackingNumber" autofocus=${Boolean(carrier)} autocapitalize="characters" />
      <${Tick} name="untracked">This parcel has no tracking number<//>
      ${hold && isAdmin && html`<${Tick} name="force">Ship it all the same<//>`}`,
    verb: 'Ship',
    check: unchanged(order),
    run: async values => {
      if (hold && isAdmin && !values.force) throw new Failure('Tick “Ship it all the same”, or go back.');
      await refuseUnfit(values);
      const { shipment } = await send('POST', path`orders/${order.id}/ship`,
        { carrier: values.carrier || null, trackingNumber: values.trackingNumber || null, force: Boolean(values.force) });
      localStorage.setItem(LAST_CARRIER, values.carrier);
      const tracking = shipment.trackingNumber ? `the tracking number ${shipment.trackingNumber}` : 'no tracking number';
      return `Order ${order.id} is shipped, with ${tracking}.`;
    },
  });
}

async function refuseUnfit({ trackingNumber, untracked }) {
  if (!trackingNumber && !untracked) throw new Failure('Give the tracking number, or tick that the parcel has none.');
  const id = trackingNumber.toLowerCase();
  if (LIKE_AN_ORDER_ID.test(id) && await get(path`orders/${id}`).catch(nullIfAbsent)) {
    document.querySelector('dialog [name=trackingNumber]')?.select(); // so that the next scan replaces it
    throw new Failure(`That is the slip of order ${id}. Scan the label of the parcel.`);
  }
  if (trackingNumber.length > LONGEST_TRACKING_NUMBER) {
    throw new Failure(`That has ${count(trackingNumber.length)} characters, and a tracking number can have ${LONGEST_TRACKING_NUMBER}. `
      + 'Give the number without its link.');
  }
}
