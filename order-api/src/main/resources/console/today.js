// What needs the owner's attention, and the day's takings.
import { get, path, send } from './api.js';
import { ask } from './ask.js';
import { duration, moment, money, plural, words } from './format.js';
import { Loaded, useLoad } from './load.js';
import { adviceOn, isOpen } from './order-facts.js';
import { button, empty, Heading, link } from './parts.js';
import { html } from './preact.js';
import { Takings } from './takings.js';
import { sum } from './topology.js';

const MOST_LISTED = 20;
const SOLD_OUT_NAMED = 3;
const LATE_AFTER_SECONDS = 120;

export function Today({ parameters, pulse }) {
  const needs = useLoad(readNeeds, [], 'costly');
  return html`
    <${Heading} title="Today" about="The day’s money, and what needs your attention." />
    <${Takings} day=${parameters.day} />
    <h2>Needs attention</h2>
    <${Loaded} from=${pulse.data ? needs : pulse}>${data => {
      const rows = [...ofPayments(data.payments), ...ofWorkers(pulse.data), ...ofShelves(data)].filter(Boolean);
      return rows.length === 0 ? empty('Nothing needs your attention.') : html`<ul class="card attention">${rows}</ul>`;
    }}<//>`;
}

async function readNeeds() {
  const [attention, toPack, soldOut] = await Promise.all([
    get('admin/attention', { limit: MOST_LISTED }),
    get('to-pack', { limit: 1 }),
    get('products', { state: 'sold-out', limit: SOLD_OUT_NAMED }, { seconds: 10 }),
  ]);
  const orderOf = ({ orderId }) => get(path`orders/${orderId}`).catch(failure => (failure.passing ? Promise.reject(failure) : null));
  return { toPack, soldOut, payments: await Promise.all(attention.items.map(async item => ({ ...item, order: await orderOf(item) }))) };
}

const row = (key, tone, text, advice, ...tools) => html`
  <li key=${key} class=${tone}><div><b>${text}</b><p class="faint">${advice}</p></div><div class="tools">${tools}</div></li>`;

const go = (title, page, parameters) => html`<a class="button" href=${link(page, parameters)}>${title}</a>`;

function ofPayments(payments) {
  const rows = payments.map(item => {
    const [text, advice] = aboutPayment(item);
    return row(item.id, 'bad', text, `${moment(item.at)}. ${advice}`,
      go('Open the order', 'order', { id: item.orderId }), button('Dealt with', () => takeOff(item, text)));
  });
  return [...rows, payments.length === MOST_LISTED
    && row('more', 'bad', 'There may be more of these', 'They appear as you deal with the ones above.')];
}

function aboutPayment({ kind, orderId, order }) {
  if (!order) return [`Order ${orderId}: ${words(kind)}`, 'The order can no longer be read.'];
  const { payment: { dispute, refunded = '0' }, currency } = order;
  if (kind === 'disputed' && dispute) {
    return [`${money(dispute.amount, currency)} of order ${orderId} ${isOpen(dispute) ? 'is' : 'was'} disputed`, adviceOn(dispute)];
  }
  return kind === 'refund-failed'
    ? [`A refund of order ${orderId} (${money(order.total, currency)}) has failed`, 'Refund it again, or repay the buyer in another way.']
    : [`Order ${orderId} was refunded in Stripe’s dashboard`,
      `${money(refunded, currency)} has gone back in all. Cancel it if the goods should not go out.`];
}

const takeOff = ({ id }, text) => ask({
  title: 'Take this off the list',
  body: html`<p>${text}. The order goes on showing it.</p>`,
  verb: 'Take it off',
  run: () => send('DELETE', path`admin/attention/${id}`).then(() => 'It is off the list.'),
});

function ofWorkers({ shop, groups }) {
  return [
    shop.deadLetters > 0 && row('letters', 'bad', `${plural(shop.deadLetters, 'dead letter')} to replay or discard`,
      'A charge, a refund or a mail may be waiting for you.', go('Open dead letters', 'dead-letters')),
    ...groups.map(({ name, reads, consumers }) => {
      const [backlog, retrying] = [sum(reads, 'backlog'), sum(reads, 'retrying')];
      const oldest = Math.max(...reads.map(read => read.oldestUnfinishedSeconds));
      if (!consumers.some(({ alive }) => alive)) {
        return row(name, 'bad', `No worker of ${name} is running`, `Start one. It has ${plural(backlog, 'entry', 'entries')} waiting.`,
          go('Open the pipeline', 'pipeline'));
      }
      if (retrying > 0) {
        return row(name, 'warn', `${name} has ${plural(retrying, 'retry', 'retries')} waiting`, 'It tries again by itself.',
          go('See why', 'retries'));
      }
      return oldest > LATE_AFTER_SECONDS
        && row(name, 'warn', `${name} is ${duration(oldest)} behind`, 'Orders are late, and none is lost.', go('Open the pipeline', 'pipeline'));
    }),
  ];
}

function ofShelves({ toPack, soldOut }) {
  const [oldest] = toPack.items;
  return [
    toPack.total > 0 && row('pack', 'busy', `${plural(toPack.total, 'order')} to pack`,
      oldest ? `The oldest was placed ${moment(oldest.placedAt)}.` : '', go('Start packing', 'packing')),
    soldOut.items.length > 0 && row('sold-out', 'warn', `${soldOut.next ? 'More than ' : ''}${plural(soldOut.items.length, 'product')} sold out`,
      soldOut.items.map(({ sku }) => sku).join(', ') + (soldOut.next ? ', …' : ''), go('Open products', 'products', { state: 'sold-out' })),
  ];
}
