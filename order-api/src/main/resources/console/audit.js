// Checks the books. It reads every order, so it runs only when asked to, and again after each remedy.
import { get, SLOW } from './api.js';
import { inPlainWords } from './failure.js';
import { count, moment, plural } from './format.js';
import { Loaded, useLoad } from './load.js';
import { button, clip, empty, Heading, link } from './parts.js';
import { html, useState } from './preact.js';
import { REMEDIES } from './remedies.js';

export function Audit({ pulse }) {
  const [run, setRun] = useState(null);
  const start = provider => () => setRun({ provider, number: (run?.number ?? 0) + 1 });
  return html`
    <${Heading} title="Audit" about="Checks that orders, stock and money agree, and that no order is stuck. The shop can stay open.">
      ${pulse.data?.shop.gateway === 'stripe' && button('Compare with Stripe too', start(true))}
      ${button('Run the audit', start(false), 'primary')}
    <//>
    ${run ? html`<${Run} ...${run} />` : empty('The audit reads every order, so on a large store it takes a while.')}`;
}

function Run({ provider, number }) {
  const audit = useLoad(async signal => ({ ...await get('admin/audit', { provider }, { ...SLOW, signal }), at: Date.now() }), [number], 'once');
  return html`<${Loaded} from=${audit.busy ? {} : audit} waiting="Checking the books…">${report => result(report, provider)}<//>`;
}

function result({ ok, settled, orders, problemCount, findings, at }, provider) {
  const kinds = [...Map.groupBy(findings, finding => finding.remedy)];
  const place = remedy => Object.keys(REMEDIES).indexOf(remedy);
  return html`
    <section class="card padded verdict ${ok ? 'good' : 'bad'}">
      <h2>${ok ? 'The books balance' : plural(problemCount, 'problem')}</h2>
      <p class="faint">${[
        `Checked ${plural(orders, 'order')}${provider ? ' and Stripe’s payments' : ''} on ${moment(at)}.`,
        settled ? 'No work was moving.' : 'Work was still moving.',
        problemCount > findings.length && `The first ${count(findings.length)} are listed. The rest appear as these are put right.`,
      ].filter(Boolean).join(' ')}</p>
    </section>
    ${kinds.toSorted(([a], [b]) => place(a) - place(b)).map(([remedy, some]) => group(remedy, some))}`;
}

function group(remedy, findings) {
  const { title, advice, forAll, forEach } = REMEDIES[remedy];
  return html`
    <section key=${remedy} class="card findings">
      <div class="title"><div><h2>${title}</h2><p class="faint">${advice}</p></div><div class="tools">${forAll?.(findings)}</div></div>
      <ul>${findings.map(finding => html`<li><p>${withLink(finding)}</p>${forEach?.(finding)}</li>`)}</ul>
    </section>`;
}

/** The order or the product becomes a link where the text first names it. */
function withLink({ problem, orderId, sku }) {
  const text = clip(inPlainWords(problem), 1000);
  const name = orderId ?? sku;
  const at = name ? text.indexOf(` ${name}`) + 1 : 0;
  if (at === 0) return text;
  const href = orderId ? link('order', { id: orderId }) : link('products', { q: sku });
  return html`${text.slice(0, at)}<a class="mono" href=${href}>${name}</a>${text.slice(at + name.length)}`;
}
