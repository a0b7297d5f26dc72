// The cards of an order's page.
import { count, duration, moment, money, words } from './format.js';
import { badge, Card, clip, facts, link, onLines, statusBadge, statusTone, time } from './parts.js';
import { html } from './preact.js';

const DISPUTES_WON = ['won', 'warning_closed'];
const PAYMENTS = {
  none: 'No money taken', processing: 'Not known yet', 'awaiting-buyer': 'Waiting for the buyer', captured: 'Paid',
  declined: 'Declined', 'partially-refunded': 'Partly refunded', refunded: 'Refunded in full',
};
const STEPS = {
  placed: 'order-api stored the order and added its event in one step.',
  reserved: 'inventory-service held the stock.',
  'out-of-stock': 'inventory-service could not hold every line, and held none.',
  'awaiting-payment': 'payment-service asked the buyer to pay. The stock stays held.',
  paid: 'payment-service took the money.',
  declined: 'payment-service was refused by the gateway.',
  expired: 'The buyer did not pay in time, and payment-service closed the payment.',
  shipped: 'The shop sent the goods.',
  cancelled: 'The shop cancelled the order.',
  refunded: 'payment-service gave the money back.',
  'refund-requested': 'The shop asked for a refund.',
  'refund-succeeded': 'payment-service made the refund.',
  corrected: 'The shop changed its details.',
};
const CORRECTED = { email: 'e-mail address', shippingAddress: 'address' };

export const isDisputed = ({ payment: { dispute } }) => Boolean(dispute) && !DISPUTES_WON.includes(dispute.status);

export const isOpen = ({ status }) => status !== 'lost' && !DISPUTES_WON.includes(status);

export function adviceOn({ status }) {
  if (status.endsWith('needs_response')) return 'Answer it in Stripe’s dashboard: a dispute without an answer is lost.';
  if (status.endsWith('under_review')) return 'It has been answered, and the bank has not decided yet.';
  return status === 'warning_closed' ? 'The bank has closed its inquiry.' : `The dispute is ${words(status)}.`;
}

export const nameOf = (order, sku) => order.items.find(item => item.sku === sku)?.name ?? sku;

export const statusBadges = order => html`
  <span class="badges">
    ${statusBadge(order.status)}
    ${isDisputed(order) && badge('disputed', 'bad')}
    ${order.payment.status.includes('refunded') && badge(order.payment.status === 'refunded' ? 'refunded' : 'partly refunded')}
  </span>`;

export function itemsCard({ items, adjustments, taxes = [], total, currency }) {
  const row = (what, amount, kind = '') => html`<li class=${kind}><div>${what}</div><span class="number">${amount}</span></li>`;
  return html`
    <${Card} title="Items">
      <ul class="bill">
        ${items.map(item => row(html`<bdi>${item.name}</bdi><small class="under mono">${item.sku}</small>`,
          `${count(item.quantity)} × ${item.price}`))}
        ${[...adjustments, ...taxes.filter(tax => !tax.included)].map(({ label, amount }) => row(html`<bdi>${label}</bdi>`, amount))}
        ${row('Total', money(total, currency), 'total')}
        ${taxes.filter(tax => tax.included).map(({ label, amount }) => row(html`Includes <bdi>${label}</bdi>`, amount, 'faint'))}
      </ul>
    <//>`;
}

export function paymentCard(order) {
  const { payment: { status, gateway, reference, reason, expiresAt, refunded, dispute }, refunds = [], currency } = order;
  return html`
    <${Card} title="Payment">
      ${facts({
        Status: PAYMENTS[status] ?? status,
        Reason: reason,
        Gateway: gateway,
        Reference: reference && html`<span class="mono">${reference}</span>`,
        'Pay by': expiresAt && moment(expiresAt),
        Refunded: refunded && money(refunded, currency),
        Dispute: dispute && `${money(dispute.amount, currency)}, ${words(dispute.reason)}: ${words(dispute.status)}`,
      })}
      ${refunds.length > 0 && html`<ul class="bill refunds">${refunds.map(refund => refundRow(order, refund))}</ul>`}
    <//>`;
}

const refundRow = (order, { id, amount, items, restock, status, reason, failure }) => html`
  <li key=${id}>
    <div>
      <span>Refund ${statusBadge(status)}</span>
      ${items.map(({ sku, quantity }) => html`
        <small class="under">${quantity} × <bdi>${nameOf(order, sku)}</bdi>${restock ? ', back on sale' : ''}</small>`)}
      ${[reason, failure && words(failure)].filter(Boolean).map(note => html`<small class="under"><bdi>${note}</bdi></small>`)}
    </div>
    <span class="number">${money(amount, order.currency)}</span>
  </li>`;

export function buyerCard({ userId, email, locale, shippingAddress = {}, shipment = {}, metadata }) {
  const search = q => q && html`<a href=${link('orders', { q })}><bdi>${q}</bdi></a>`;
  return html`
    <${Card} title="Buyer">
      ${!email && html`<p class="faint">The buyer has been erased.</p>`}
      ${facts({
        'E-mail': search(email),
        'User id': search(userId),
        Language: locale,
        Address: onLines(Object.values(shippingAddress)),
        Carrier: shipment.carrier,
        Tracking: shipment.trackingNumber,
        Metadata: metadata && html`<code>${clip(JSON.stringify(metadata), 2000)}</code>`,
      })}
    <//>`;
}

export const mailsCard = ({ mails }) => html`
  <${Card} title="Mails">
    ${Object.keys(mails).length === 0 && html`<p class="faint">None has been sent.</p>`}
    <ul class="bill mails">${Object.entries(mails).map(([name, result]) => html`
      <li key=${name}>
        <div>${words(name.split('.')[0])}${/\.c\d+$/.test(name) ? ', after a correction' : ''}
          ${result !== 'sent' && html`<small class="under">${result}</small>`}</div>
        ${result === 'sent' ? badge('sent', 'good') : badge('refused', 'bad')}
      </li>`)}</ul>
  <//>`;

export function timelineCard({ history, placedAt, refunds = [], currency }) {
  const since = at => duration((new Date(at) - new Date(placedAt)) / 1000);
  const about = ({ event, detail }) => {
    const refund = refunds.find(({ id }) => id === detail);
    if (refund) return money(refund.amount, currency);
    return event === 'corrected' ? detail.replace(/\w+/g, field => CORRECTED[field] ?? field) : detail;
  };
  return html`
    <${Card} title="Timeline">
      <ol class="timeline">${history.map((step, index) => html`
        <li class=${statusTone(step.status)}>
          <div><b>${words(step.event)}</b><small class="faint">${time(step.at)}${index > 0 && ` (+ ${since(step.at)})`}</small></div>
          <p class="faint">${STEPS[step.event]}</p>
          ${Boolean(step.detail) && html`<p>${about(step)}</p>`}
        </li>`)}</ol>
    <//>`;
}
