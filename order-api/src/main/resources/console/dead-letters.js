// Entries that a group gave up on, to replay or discard.
import { get, path, send } from './api.js';
import { ask, attempt } from './ask.js';
import { count, money } from './format.js';
import { Loaded, useLoad } from './load.js';
import { button, clip, cursorOf, empty, fields, Heading, notice, Pager, Table, time } from './parts.js';
import { html } from './preact.js';

export function DeadLetters({ parameters }) {
  const cursor = cursorOf(parameters);
  const page = useLoad(() => get('admin/dead-letters', { cursor, limit: 25 }), [cursor]);
  return html`
    <${Heading} title="Dead letters" about="Mend the cause, then replay: only the group that gave up gets the entry again." />
    <${Loaded} from=${page}>${({ items, next }) => html`
      ${items.length === 0 ? empty(cursor ? 'There are no older dead letters.' : 'There are no dead letters.') : letterTable(items)}
      <${Pager} page="dead-letters" parameters=${parameters} next=${next} />`}
    <//>`;
}

export const letterTable = letters => html`
  <${Table} columns=${['Group', 'Cause', '#Attempts', 'Given up', '']} rows=${letters} keyOf=${letter => letter.id}>
    ${letter => [
      html`<span class="id">${clip(letter.group, 40)}</span><small class="under id">from ${clip(letter.stream, 40)}</small>`,
      html`<p class="cause">${clip(letter.cause, 1000)}</p>${fields(letter.payload)}`,
      count(letter.attempts),
      time(letter.at),
      html`<div class="tools">
        ${button('Replay', () => withItsOrder(letter, replay))}${button('Discard', () => withItsOrder(letter, discard), 'danger')}
      </div>`,
    ]}
  <//>`;

/** The order is null if the letter names none that can be read. */
const withItsOrder = (letter, question) => attempt(async () => {
  const { orderId, type = 'entry' } = letter.payload;
  const order = orderId ? await get(path`orders/${orderId}`).catch(failure => (failure.passing ? Promise.reject(failure) : null)) : null;
  const what = order ? `${clip(type, 60)} of order ${order.id} (${money(order.total, order.currency)})` : `entry ${clip(letter.entryId, 40)}`;
  if (!document.querySelector('dialog')) await ask(question(letter, order, what));
});

const replay = (letter, order, what) => ({
  title: `Replay ${what}`,
  body: html`<p>${letter.group} gets it again. ${order && workOf(letter, order).replayed}</p><p class="faint">${clip(letter.cause, 1000)}</p>`,
  verb: 'Replay',
  run: async () => {
    await send('POST', path`admin/dead-letters/${letter.id}/replay`);
    return `${letter.group} has been given ${what} again.`;
  },
});

const discard = (letter, order, what) => ({
  title: `Discard ${what}`,
  body: html`<p>${letter.group} will never handle it.</p>${order && notice('warn', workOf(letter, order).discarded)}`,
  verb: 'Discard',
  danger: true,
  run: async () => {
    await send('DELETE', path`admin/dead-letters/${letter.id}`);
    return `Discarded ${what}.`;
  },
});

/** What each choice means for the order. */
function workOf({ group, payload: { type, amount } }, order) {
  const total = money(order.total, order.currency);
  const waits = ['pending', 'reserved', 'awaiting-payment'].includes(order.status);
  if (group === 'email-service') return { replayed: 'The buyer gets any mail that is due.', discarded: 'The buyer never gets this mail.' };
  if (group.startsWith('webhook-')) {
    return { replayed: 'The webhook is sent again, under the same id.', discarded: 'The endpoint never gets this webhook.' };
  }
  if (group === 'inventory-service') {
    return {
      replayed: waits ? `If there is stock, the buyer is then charged ${total}.` : 'The stock is brought up to date.',
      discarded: waits ? 'The order stays unfinished until you cancel it.' : 'The stock stays as it is, and may keep units for this order.',
    };
  }
  if (group === 'payment-service' && waits) {
    return {
      replayed: `The buyer is charged ${total}, unless that has happened already.`,
      discarded: 'The order then holds its stock, and any money that was taken, until you cancel it.',
    };
  }
  if (group === 'payment-service' && (type === 'RefundRequested' || type === 'OrderCancelled')) {
    const owed = amount ?? (order.refunds || order.payment.refunded ? `what is left of ${total}` : total);
    return {
      replayed: `That refunds ${owed}. Do not replay it if you have repaid the buyer in another way.`,
      discarded: `Orderflow then does not refund ${owed}. Discard it only if the buyer has been repaid in another way.`,
    };
  }
  return { replayed: '', discarded: `The order stays ${order.status}.` };
}
