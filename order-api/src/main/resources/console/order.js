// One order: what needs doing about it, what is known of it, and its way through the streams.
import { get, path } from './api.js';
import { letterTable } from './dead-letters.js';
import { isZero, moment, money, words } from './format.js';
import { Loaded, useLoad } from './load.js';
import { cancel, correct, removeDamaged, resume } from './order-actions.js';
import { adviceOn, buyerCard, isDisputed, itemsCard, mailsCard, paymentCard, statusBadges, timelineCard } from './order-facts.js';
import { button, Card, fields, Heading, link, notice } from './parts.js';
import { html } from './preact.js';
import { refund } from './refund.js';
import { retryTable } from './retries.js';
import { ship } from './ship.js';
import { trailCard } from './trail.js';

const UNFINISHED = ['pending', 'reserved', 'awaiting-payment'];

export function Order({ parameters: { id = 'none' }, isAdmin }) {
  const trail = useLoad(() => (isAdmin ? get(path`admin/orders/${id}`) : get(path`orders/${id}`).then(order => ({ order }))), [id]);
  return html`
    ${!trail.data?.order && html`<${Heading} title=${html`<span class="mono">${id}</span>`} />`}
    <${Loaded} from=${trail}>${data => (data.order ? whole(data, isAdmin) : unreadable(id, data))}<//>`;
}

const damageNotice = (id, damage) => notice('bad', `${damage} A backup may have it whole.`, button('Remove it', () => removeDamaged(id), 'danger'));

const unreadable = (id, { damage, stored }) => html`
  ${damageNotice(id, damage)}
  <${Card} title="What is stored">${Object.keys(stored).length > 0 ? fields(stored, 500) : 'Nothing that can be shown.'}<//>`;

function whole(trail, isAdmin) {
  const { order, retries = [], deadLetters = [] } = trail;
  return html`
    <${Heading} title=${html`<span class="mono">${order.id}</span> ${statusBadges(order)}`}
        about="${money(order.total, order.currency)}, placed ${moment(order.placedAt)}">
      ${tools(trail, isAdmin)}
    <//>
    <div class="stack tight notices">${notices(trail)}</div>
    ${deadLetters.length > 0 && html`<section class="stack tight letters"><h2>Dead letters</h2>${letterTable(deadLetters)}</section>`}
    ${retries.length > 0 && html`<section class="stack tight retries"><h2>Waiting for another attempt</h2>${retryTable(retries)}</section>`}
    <div class="columns">
      <div class="stack">${itemsCard(order)}${paymentCard(order)}${mailsCard(order)}</div>
      <div class="stack">${buyerCard(order)}${timelineCard(order)}</div>
    </div>
    ${isAdmin && trailCard(trail)}`;
}

function tools({ order, refundable }, isAdmin) {
  const { id, status, payment } = order;
  const paid = status === 'paid';
  const refundsLeft = isAdmin && (paid || status === 'shipped') && !isZero(refundable);
  return html`
    ${paid && button('Ship', () => ship(order, isAdmin), 'primary')}
    ${paid && html`<a class="button" href=${link('slips', { ids: id })}>Packing slip</a>`}
    ${payment.gateway === 'sandbox' && Boolean(payment.actionUrl)
      && html`<a class="button" href=${payment.actionUrl}>Open the sandbox’s payment page</a>`}
    ${refundsLeft && button('Refund', () => refund(order, refundable))}
    ${isAdmin && Boolean(order.email) && button('Correct', () => correct(order))}
    ${isAdmin && (paid || UNFINISHED.includes(status)) && button('Cancel order', () => cancel({ order, refundable }), 'danger')}`;
}

function notices({ order, refundable, damage, setAside = [], entries = [], retries = [], deadLetters = [] }) {
  const { payment, currency } = order;
  const moving = retries.length + deadLetters.length > 0 || entries.some(({ stream, groups }) =>
    stream.startsWith('retries:') && groups.some(({ state }) => state !== 'acknowledged'));
  const stuck = `It waits for ${setAside.join(' and ')}, but that dead letter was discarded.`
    + (UNFINISHED.includes(order.status) ? ' Any stock and money stay held until you resume or cancel it.' : '');
  return [
    Boolean(damage) && damageNotice(order.id, damage),
    setAside.length > 0 && !moving && notice('bad', stuck, button('Resume', () => resume({ order, refundable, setAside }))),
    isDisputed(order) && notice('bad', `The buyer has disputed ${money(payment.dispute.amount, currency)} as ${words(payment.dispute.reason)}. `
      + adviceOn(payment.dispute) + (order.status === 'paid' ? ' Keep the goods back.' : '')),
    Boolean(payment.refundFailure) && notice('bad', `A refund has failed, and its money is back with the shop. ${payment.refundFailure}`),
    Boolean(payment.refundPending) && notice('warn', `A refund is pending, so the buyer does not have it yet. ${payment.refundPending}`),
    order.status === 'cancelled' && payment.status === 'processing'
      && notice('warn', `It was cancelled during its charge. If ${money(order.total, currency)} is taken, it is refunded.`),
  ];
}
