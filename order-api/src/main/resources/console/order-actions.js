// Cancelling, correcting, resuming and removing an order. Each question is about the order as the user saw it.
import { get, path, send, SLOW } from './api.js';
import { ask } from './ask.js';
import { Failure } from './failure.js';
import { isZero, money, words } from './format.js';
import { isDisputed } from './order-facts.js';
import { Field, notice, Tick } from './parts.js';
import { html } from './preact.js';

const NEW_ADDRESS = { name: '', street: '', postcode: '', city: '', country: '' };

export const named = ({ id, total, currency }) => `order ${id} (${money(total, currency)})`;

/** A check for `ask`. */
export const unchanged = seen => async () => {
  const now = await get(path`orders/${seen.id}`);
  const state = ({ history, payment, refunds }) => JSON.stringify([history, payment.status, payment.refunded, payment.dispute, refunds]);
  if (state(now) === state(seen)) return;
  const change = now.status === seen.status ? 'has changed since you opened this' : `is now ${words(now.status)}`;
  throw new Failure(`Order ${seen.id} ${change}. Nothing was done: look at it again.`, { final: true });
};

export const cancel = ({ order, refundable }) => ask({
  title: `Cancel ${named(order)}`,
  body: html`
    <p>${moneyOfCancel(order, refundable)} Its stock goes back on sale, and the buyer gets a mail. This cannot be undone.</p>
    ${isDisputed(order) && notice('warn', 'The payment is disputed. If Stripe refuses the refund for that, it becomes a dead letter.')}`,
  verb: 'Cancel the order',
  danger: true,
  check: unchanged(order),
  run: async () => {
    const now = await send('POST', path`orders/${order.id}/cancel`);
    return now.status === 'cancelled'
      ? `Order ${order.id} is cancelled. ${moneyOfCancel(now, refundable)}`
      : `Order ${order.id} was ${words(now.status)} before the cancel arrived, and stays so.`;
  },
});

function moneyOfCancel({ payment, currency }, refundable) {
  const amount = money(refundable, currency);
  if (payment.status === 'processing') return `A charge may be under way. If ${amount} is taken, it is refunded.`;
  if (['none', 'declined', 'awaiting-buyer'].includes(payment.status)) return 'No money has been taken.';
  if (payment.status === 'refunded' || isZero(refundable)) return 'No money is left to refund.';
  return `${amount} is to be refunded.`;
}

export function correct(order) {
  const shipped = order.status === 'shipped';
  const address = shipped ? [] : Object.entries(order.shippingAddress ?? NEW_ADDRESS);
  return ask({
    title: `Correct ${named(order)}`,
    body: html`
      <${Field} label="E-mail address" name="email" value=${order.email} inputmode="email" required />
      ${address.map(([name, value], index) => html`<${Field} label="Address: ${name}" name="address-${index}" value=${value} />`)}
      ${shipped && html`
        <${Field} label="Carrier" name="carrier" value=${order.shipment.carrier} required=${Boolean(order.shipment.carrier)} />
        <${Field} label="Tracking number" name="trackingNumber" value=${order.shipment.trackingNumber}
          required=${Boolean(order.shipment.trackingNumber)} />`}
      <${Tick} name="notify">Send the buyer the latest mail again, with the new details<//>`,
    verb: 'Save',
    check: unchanged(order),
    run: async values => {
      const lines = address.map(([name], index) => [name, values[`address-${index}`]]).filter(([, value]) => value);
      const { carrier, trackingNumber } = values;
      const now = await send('PATCH', path`orders/${order.id}`, {
        email: values.email,
        shippingAddress: !shipped && (lines.length > 0 || order.shippingAddress) ? Object.fromEntries(lines) : null,
        shipment: carrier || trackingNumber ? { carrier: carrier || null, trackingNumber: trackingNumber || null } : null,
        notify: Boolean(values.notify),
      });
      return now.history.length > order.history.length ? `Order ${order.id} is corrected.`
        : 'Nothing differed, so nothing was changed and no mail was sent.';
    },
  });
}

export const resume = ({ order, refundable, setAside }) => ask({
  title: `Resume ${named(order)}`,
  body: html`
    <p>The workers get the work again whose dead letter was discarded${setAside.length > 0 && `: ${setAside.join(' and ')}`}.
      ${order.status === 'cancelled' && ` ${moneyOfCancel(order, refundable)}`}</p>
    ${notice('warn', 'That makes any charge or refund that the order still waits for. '
      + 'Do not resume it if you have settled it with the buyer in another way.')}`,
  verb: 'Resume',
  check: unchanged(order),
  run: async () => {
    const { done } = await send('POST', path`admin/orders/${order.id}/resume`, undefined, SLOW);
    return done.length > 0 ? `The workers have order ${order.id} again, for ${done.join(' and ')}.` : `Order ${order.id} had nothing to resume.`;
  },
});

export const removeDamaged = id => ask({
  title: `Remove what is left of order ${id}`,
  body: html`
    <p>The order goes for good, with its rows in the lists and the ledger and the stock’s record of it. Note down what you need first.</p>
    ${notice('warn', 'No money is refunded and no mail is sent. Settle with the buyer yourself, and then run the audit.')}`,
  verb: 'Remove it for good',
  danger: true,
  run: async () => {
    await send('DELETE', path`admin/orders/${id}`, undefined, SLOW);
    return `Order ${id} has been removed.`;
  },
});
