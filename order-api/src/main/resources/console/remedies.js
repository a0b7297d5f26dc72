// What the owner can do about each kind of finding, in the order in which it is best done.
import { get, path, send, SLOW } from './api.js';
import { ask, attempt } from './ask.js';
import { Failure } from './failure.js';
import { plural } from './format.js';
import { cancel, removeDamaged, resume } from './order-actions.js';
import { button, link, notice } from './parts.js';
import { html } from './preact.js';
import { addProduct } from './product-actions.js';

const onOrder = (title, action) => ({ orderId }) => button(title, () => attempt(async () => {
  const trail = await get(path`admin/orders/${orderId}`);
  if (!trail.order) throw new Failure(trail.damage);
  await action(trail);
}));

export const REMEDIES = {
  'restore-backup': {
    title: 'Data that only a backup has',
    advice: 'Restore the latest backup with ./orderflow restore. After an emptied Redis, a repair lets the shop go on without the lost orders.',
    forAll: () => button('Repair', repair),
  },
  'remove-order': {
    title: 'Damaged orders',
    advice: 'A backup may have them whole. Otherwise look at what is left of each, settle with its buyer, and remove it.',
    forEach: ({ orderId }) => button('Remove', () => removeDamaged(orderId), 'danger'),
  },
  'mend-order': {
    title: 'Records that disagree with their order',
    advice: 'If the order is right, the stock’s and the sandbox’s records of it can be written again.',
    forAll: findings => button('Trust the orders', () => mend([...new Set(findings.map(({ orderId }) => orderId))]), 'primary'),
  },
  'enter-product': {
    title: 'Damaged products',
    advice: 'Count the shelf, and enter each again.',
    forEach: ({ sku }) => button('Enter it again', async () => addProduct({ sku, ...await get(path`products/${sku}`).catch(() => ({})) })),
  },
  'cancel-order': {
    title: 'Orders that will never finish',
    advice: 'Their dead letters were discarded. A cancel returns their stock and money.',
    forEach: onOrder('Cancel order', cancel),
  },
  'resume-order': {
    title: 'Refunds and stock that are stuck',
    advice: 'Their dead letters were discarded. Resuming an order gives that work to the workers again.',
    forEach: onOrder('Resume', resume),
  },
  'replay-or-discard': {
    title: 'Dead letters',
    advice: 'Each says why its group gave up.',
    forAll: () => html`<a class="button" href=${link('dead-letters')}>Open dead letters</a>`,
  },
  'retire-group': {
    title: 'Groups that nothing reads for',
    advice: 'Streams are not trimmed until its worker runs again. Retire a group only if you no longer use it.',
    forEach: ({ group }) => button('Retire', () => retire(group), 'danger'),
  },
  repair: {
    title: 'What a repair puts right',
    advice: 'It sets lists and counts by the orders, and sends lost events again.',
    forAll: () => button('Repair', repair, 'primary'),
  },
  'settle-at-provider': {
    title: 'Differences from Stripe',
    advice: 'Look each payment up in Stripe’s dashboard, and refund there what the shop should not keep.',
  },
  'audit-again': {
    title: 'Not settled yet',
    advice: 'See that every worker runs and has caught up, and then run the audit again.',
    forAll: () => html`<a class="button" href=${link('pipeline')}>Open the pipeline</a>`,
  },
};

const repair = () => ask({
  title: 'Repair the shop',
  body: html`
    <p>Lists and counts are set by what the orders say. Sold units never go back on sale, so count the shelves afterwards.</p>
    <p>An order whose event was lost goes on, which may charge or refund its buyer as it should have.</p>`,
  verb: 'Repair',
  run: async () => {
    const { repairCount, problemCount } = await send('POST', 'admin/repair', undefined, SLOW);
    return `Repaired ${plural(repairCount, 'problem')}.${problemCount > 0 ? ` That leaves ${plural(problemCount, 'problem')}.` : ''}`;
  },
});

const mend = ids => ask({
  title: `Trust ${ids.length === 1 ? `order ${ids[0]}` : `these ${ids.length} orders`}`,
  body: html`<p>The stock’s and the sandbox’s records are overwritten with what each order says. No buyer is charged, refunded or mailed.</p>`,
  verb: 'Write the records',
  run: async () => {
    let written = 0;
    for (const id of ids) written += (await send('POST', path`admin/orders/${id}/mend`)).done.length;
    return `Wrote ${plural(written, 'record')} again.`;
  },
});

const retire = group => ask({
  title: `Retire the group ${group}`,
  body: notice('warn', 'Whatever it has not finished is dropped for good, with its retries and dead letters.'),
  verb: 'Retire it',
  danger: true,
  run: () => send('DELETE', path`admin/groups/${group}`, undefined, SLOW).then(() => `${group} is retired.`),
});
