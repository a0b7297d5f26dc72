// Adds up one day of the ledger, in the browser's time zone.
import { get } from './api.js';
import { dayOf, money, plural, rangeOfDays } from './format.js';
import { Loaded, useLoad } from './load.js';
import { empty, link, notice } from './parts.js';
import { html, useLayoutEffect, useRef } from './preact.js';

const SUM_OF = { charge: 'charged', refund: 'refunded', 'refund-reversal': 'refunded', dispute: 'disputed', 'dispute-reversal': 'disputed' };

export function Takings({ day: chosen }) {
  const day = /^[2-9]\d{3}-\d\d-\d\d$/.test(chosen) ? chosen : dayOf(new Date());
  const takings = useLoad(signal => addUp(day, signal), [day], 'costly');
  const input = useRef();
  useLayoutEffect(() => void (input.current.value === day || (input.current.value = day)), [day]);
  const onChange = ({ target: { value } }) => value >= '2000' && (location.hash = link('today', { day: value }));
  return html`
    <div class="tools apart">
      <h2>Takings</h2>
      <input ref=${input} type="date" name="day" aria-label="Day" onChange=${onChange} />
    </div>
    <${Loaded} from=${takings}>${({ byCurrency, damaged }) => html`
      ${damaged > 0 && notice('bad', `These sums lack ${plural(damaged, 'row')} of damaged orders.`,
        html`<a class="button" href=${link('audit')}>Open the audit</a>`)}
      ${byCurrency.size === 0 ? empty('No money moved on this day.') : [...byCurrency].map(figures)}`}
    <//>`;
}

async function addUp(day, signal) {
  const byCurrency = new Map();
  let [damaged, cursor] = [0, null];
  do {
    const page = await get('admin/ledger', { ...rangeOfDays(day, day), cursor, limit: 500 }, { signal, seconds: 10 });
    for (const { kind, amount, tax, currency } of page.items) {
      const sums = byCurrency.get(currency)
        ?? { decimals: amount.split('.')[1]?.length ?? 0, charges: 0, charged: 0n, refunded: 0n, disputed: 0n, tax: 0n };
      sums[SUM_OF[kind]] += unitsOf(amount);
      sums.tax += unitsOf(tax);
      sums.charges += kind === 'charge' ? 1 : 0;
      byCurrency.set(currency, sums);
    }
    damaged += page.damaged?.length ?? 0;
    cursor = page.next;
  } while (cursor);
  return { byCurrency, damaged };
}

const unitsOf = amount => BigInt(amount.replace('.', ''));

function amountOf(units, decimals) {
  const digits = String(units < 0 ? -units : units).padStart(decimals + 1, '0');
  return (units < 0 ? '−' : '') + (decimals ? `${digits.slice(0, -decimals)}.${digits.slice(-decimals)}` : digits);
}

function figures([currency, { decimals, charges, charged, refunded, disputed, tax }]) {
  const shown = units => money(amountOf(units, decimals), currency);
  const figure = (title, units, note) =>
    html`<div class="figure"><span>${title}</span><strong>${shown(units)}</strong><small>${note}</small></div>`;
  return html`
    <div key=${currency} class="figures card takings">
      ${figure('Kept', charged + refunded + disputed, tax ? `with ${shown(tax)} of tax, before fees` : 'before the provider’s fees')}
      ${figure('Charged', charged, plural(charges, 'order'))}
      ${figure('Refunded', -refunded, 'for orders of any day')}
      ${disputed !== 0n && figure('Disputed', -disputed, 'taken back by banks')}
    </div>`;
}
