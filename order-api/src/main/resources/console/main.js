// Signs in, and shows the page that the address names. A page gets the address's parameters, `isAdmin` and the pulse.
import { get } from './api.js';
import { closeDialogs } from './ask.js';
import { Audit } from './audit.js';
import { Data } from './data.js';
import { DeadLetters } from './dead-letters.js';
import { Entries } from './entries.js';
import { clock } from './format.js';
import { Loaded, useLoad, useOutage } from './load.js';
import { Order } from './order.js';
import { Orders } from './orders.js';
import { Packing } from './packing.js';
import { Pending } from './pending.js';
import { Pipeline } from './pipeline.js';
import { html, render, useLayoutEffect, useRef } from './preact.js';
import { Products } from './products.js';
import { usePulse } from './pulse.js';
import { Retries } from './retries.js';
import { key, session, signOut, takeKeyFromLink } from './session.js';
import { SignIn } from './sign-in.js';
import { Slips } from './slips.js';
import { Today } from './today.js';
import { TopBar } from './top-bar.js';

const PACKER_PAGES = { packing: Packing, slips: Slips, orders: Orders, order: Order, products: Products };
const ADMIN_PAGES = {
  ...PACKER_PAGES, today: Today, data: Data, audit: Audit,
  pipeline: Pipeline, entries: Entries, pending: Pending, retries: Retries, 'dead-letters': DeadLetters,
};

function route(whySignedOut) {
  takeKeyFromLink();
  closeDialogs();
  const [, name = '', search] = location.hash.match(/^#\/([^?]*)(.*)/) ?? [];
  const parameters = Object.fromEntries(new URLSearchParams(search));
  // All that was read with a key is in the state of its Console, and goes with it.
  render(key() ? html`<${Console} key=${key()} name=${name} parameters=${parameters} />` : html`<${SignIn} why=${whySignedOut} />`,
    document.getElementById('app'));
}

function Console({ name, parameters }) {
  const known = useRef();
  const kind = useLoad(async () => (known.current ??= await kindOfKey()), [], 'once');
  const isAdmin = kind.data === 'admin';
  const pulse = usePulse(isAdmin);
  const outage = useOutage();

  const pages = isAdmin ? ADMIN_PAGES : PACKER_PAGES;
  const home = !isAdmin ? 'packing' : pulse.data?.shop.gateway === 'stripe' ? 'today' : 'pipeline';
  const page = Object.hasOwn(pages, name) ? name : home;
  const main = useRef();
  useLayoutEffect(() => {
    document.title = `${page[0].toUpperCase()}${page.slice(1).replace('-', ' ')} · Orderflow`;
    scrollTo(0, 0);
    if (!document.activeElement.matches('input')) main.current.focus({ preventScroll: true });
  }, [page, parameters.id, parameters.pages]);

  return html`
    <${TopBar} kind=${kind.data} page=${page} parameters=${parameters} shop=${pulse.data?.shop} outage=${outage} />
    <main ref=${main} id="page" tabindex="-1" class=${outage ? 'stack stale' : 'stack'}>
      ${Boolean(outage) && html`
        <p id="outage" class="notice bad" role="alert">${outage.failure.message} ${
          outage.at ? `What you see was read at ${clock(outage.at)} and may be out of date. ` : ''}The console keeps trying.</p>`}
      ${kind.data
        ? html`<${pages[page]} key=${parameters.id} parameters=${parameters} isAdmin=${isAdmin} pulse=${pulse} />`
        : html`<h1>Signing in</h1><${Loaded} from=${kind} />`}
    </main>`;
}

async function kindOfKey() {
  const { kind } = await get('key');
  if (kind === 'shop') signOut('That is the shop key, which is for a back end. The console needs the admin key or the packer key.');
  return kind;
}

addEventListener('hashchange', () => route());
session.addEventListener('change', event => route(event.detail));
route();
