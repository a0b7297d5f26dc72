// Refunds lines or an amount. order-api prices the refund, and exactly the amount that the user then confirms is sent.
import { path, send } from './api.js';
import { ask } from './ask.js';
import { Failure } from './failure.js';
import { money, typedAmount } from './format.js';
import { named, unchanged } from './order-actions.js';
import { nameOf } from './order-facts.js';
import { Field, Tick } from './parts.js';
import { html } from './preact.js';

export function refund(order, refundable) {
  const lines = linesLeft(order);
  return ask({
    title: `Refund ${named(order)}`,
    body: html`
      <p>${money(refundable, order.currency)} is left to refund. Choose items, give an amount, or both.</p>
      ${lines.map(({ sku, quantity }, index) => html`
        <label class="line">
          <span><bdi>${nameOf(order, sku)}</bdi><small class="under">up to ${quantity}</small></span>
          <input type="number" name="line-${index}" min="0" max=${quantity} placeholder="0" />
        </label>`)}
      ${lines.length > 0 && html`<${Tick} name="restock">Put these items back on sale<//>`}
      <${Field} label="Amount in ${order.currency}" name="amount" inputmode="decimal"
        hint="Leave it empty for what the buyer paid for the items." />
      <${Field} label="Your note" name="reason" />`,
    verb: 'Continue',
    check: unchanged(order),
    run: async values => {
      const items = lines.map(({ sku }, index) => ({ sku, quantity: Number(values[`line-${index}`]) })).filter(item => item.quantity > 0);
      if (items.length === 0 && !values.amount) throw new Failure('Choose at least one item, or give an amount.');
      if (items.length === 0 && values.restock) throw new Failure('Choose the items to put back on sale.');
      const request = {
        items: items.length > 0 ? items : null,
        amount: typedAmount(values.amount) || null,
        restock: Boolean(values.restock),
        reason: values.reason || null,
      };
      const { amount } = await send('POST', path`orders/${order.id}/refund-preview`, request)
        .catch(failure => Promise.reject(failure.unsure ? new Failure('The refund could not be priced. Nothing was refunded.') : failure));
      return confirmRefund(order, { ...request, amount });
    },
  });
}

function confirmRefund(order, request) {
  const amount = money(request.amount, order.currency);
  return ask({
    title: `Refund ${amount} of order ${order.id}`,
    body: html`
      ${request.items?.map(({ sku, quantity }) => html`<p>${quantity} × <bdi>${nameOf(order, sku)}</bdi></p>`)}
      <p>${request.restock ? 'The items go back on sale.' : 'Nothing goes back on sale.'} This cannot be undone.</p>`,
    verb: `Refund ${amount}`,
    danger: true,
    check: unchanged(order),
    run: async (values, idempotencyKey) => {
      const { status, failure } = await send('POST', path`orders/${order.id}/refunds`, request, { idempotencyKey });
      const result = { pending: 'has been requested. The order shows how it ends', succeeded: 'has been made', failed: `has failed: ${failure}` };
      return `The refund of ${amount} for order ${order.id} ${result[status]}.`;
    },
  });
}

function linesLeft({ items, refunds = [] }) {
  const left = new Map();
  items.forEach(({ sku, quantity }) => left.set(sku, (left.get(sku) ?? 0) + quantity));
  refunds.flatMap(earlier => earlier.items).forEach(({ sku, quantity }) => left.set(sku, left.get(sku) - quantity));
  return [...left].map(([sku, quantity]) => ({ sku, quantity })).filter(line => line.quantity > 0);
}
