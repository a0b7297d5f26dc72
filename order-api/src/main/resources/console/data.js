// Exports by date, and erasing a buyer.
import { download, get, send, SLOW } from './api.js';
import { ask, attempt } from './ask.js';
import { Failure, inPlainWords } from './failure.js';
import { dayOf, plural, rangeOfDays } from './format.js';
import { Card, Field, Heading, notice } from './parts.js';
import { html, useState } from './preact.js';

const ORDERS_COUNTED = 100;

export const Data = () => html`
  <${Heading} title="Data" about="Files for your bookkeeper, and a buyer’s right to be forgotten." />
  <div class="columns"><${Exports} /><${Erasure} /></div>`;

function Exports() {
  const [busy, setBusy] = useState(false);
  const today = dayOf(new Date());
  const onSubmit = event => {
    event.preventDefault();
    const { first, last } = Object.fromEntries(new FormData(event.target));
    const [what, route] = event.submitter?.value === 'ledger' ? ['ledger', 'admin/ledger'] : ['orders', 'orders'];
    if (busy) return;
    setBusy(true);
    attempt(async () => {
      if (first > last) throw new Failure('The first day is after the last.');
      const name = `${what}-${first}-to-${last}.csv`;
      await download(name, route, rangeOfDays(first, last));
      return `${name} is in your downloads.`;
    }).then(() => setBusy(false));
  };
  return html`
    <${Card} title="Export">
      <p class="faint">Orders go by the day on which they were placed.
        The ledger has each charge, refund and dispute, by the day on which the money moved.</p>
      <form class="stack" onSubmit=${onSubmit}>
        <div class="pair">
          <${Field} label="First day" type="date" name="first" value="${today.slice(0, 8)}01" required />
          <${Field} label="Last day" type="date" name="last" value=${today} required />
        </div>
        <p class="faint">Days are in your time zone. Times in the files are in UTC.</p>
        <div class="tools">
          <button value="orders" aria-disabled=${busy}>Export orders</button>
          <button value="ledger" aria-disabled=${busy}>Export the ledger</button>
          ${busy && html`<span class="faint">Working…</span>`}
        </div>
      </form>
    <//>`;
}

function Erasure() {
  const [remaining, setRemaining] = useState([]);
  const onSubmit = event => {
    event.preventDefault();
    const { by, buyer } = Object.fromEntries(new FormData(event.target));
    attempt(() => erase(by, buyer.trim(), setRemaining));
  };
  return html`
    <${Card} title="Erase a buyer">
      <p class="faint">Their name, addresses and mails go from all their orders. Amounts and the ledger stay.
        Ship or cancel their open orders first.</p>
      <form class="stack" onSubmit=${onSubmit} autocomplete="off">
        <div class="pair">
          <label class="field">Find them by
            <select name="by"><option value="email">E-mail</option><option value="userId">User id</option></select></label>
          <${Field} label="Buyer" name="buyer" required pattern=".*\\S.*" autocapitalize="none" />
        </div>
        <div class="tools"><button class="danger">Find their orders</button></div>
      </form>
      ${remaining.map(where => notice('warn', inPlainWords(where)))}
    <//>`;
}

async function erase(by, buyer, showRemaining) {
  const { items, next } = await get('orders', { [by]: buyer, limit: ORDERS_COUNTED }, { seconds: 10 });
  const orders = `${next ? 'more than ' : ''}${plural(items.length, 'order')}`;
  await ask({
    title: `Erase ${buyer} from ${orders}`,
    body: html`
      <p class="mono">${items.slice(0, 10).map(({ id }) => id).join(', ')}${items.length > 10 && ', …'}</p>
      ${items.length === 0 &&
        html`<p>No order names this buyer. Going on only finishes an earlier erasure, and removes mails that are kept here.</p>`}
      ${notice('warn', 'This cannot be undone. Backups, exports, Stripe and your mail provider keep their own copies.')}`,
    verb: 'Erase for good',
    danger: true,
    run: async () => {
      const { erased, complete, remaining } = await send('POST', 'admin/erase', { [by]: buyer }, SLOW);
      showRemaining(remaining);
      return `The buyer was erased from ${plural(erased, 'order')}.${complete ? '' : ' The erasure is not complete: the page says what is left.'}`;
    },
  });
}
