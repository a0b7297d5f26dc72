// The search for orders, the links to the pages, and whether what they show is current.
import { count } from './format.js';
import { badge, button, link, SearchBox } from './parts.js';
import { html } from './preact.js';
import { signOut } from './session.js';

const TABS = {
  admin: {
    Shop: { today: 'Today', orders: 'Orders', packing: 'Packing', products: 'Products', data: 'Data', audit: 'Audit' },
    Streams: { pipeline: 'Pipeline', entries: 'Entries', pending: 'Pending', retries: 'Retries', 'dead-letters': 'Dead letters' },
  },
  packer: { Shop: { packing: 'Packing', orders: 'Orders', products: 'Products' } },
};
const TAB_OF = { order: 'orders', slips: 'packing' };

export function TopBar({ kind, page, parameters, shop, outage }) {
  const tab = ([name, title]) => html`
    <a href=${link(name)} aria-current=${name === (TAB_OF[page] ?? page) ? 'page' : null}>
      ${title}${name === 'dead-letters' && shop?.deadLetters > 0 && badge(count(shop.deadLetters), 'bad')}
    </a>`;
  const [state, tone] = outage ? ['Offline', 'bad'] : kind ? ['Live', 'good'] : ['Connecting', ''];
  return html`
    <header id="top">
      ${button('Skip to the page', () => document.getElementById('page').focus(), 'skip')}
      <a class="brand" href="#/"><img src="console/icon.svg" alt="" width="26" height="26" />Orderflow</a>
      ${Boolean(kind) && html`
        <${SearchBox} name="search" label="Order id, e-mail, name, tracking" value=${page === 'orders' ? parameters.q : ''}
          onSearch=${q => (location.hash = link('orders', { q }))} />`}
      <div id="state">
        ${Boolean(shop?.gateway) && badge(`${shop.gateway} gateway`)}
        <span class="light ${tone}">${state}</span>
        ${button('Sign out', () => signOut(), 'quiet')}
      </div>
      <div id="tabs">${Object.entries(TABS[kind] ?? {}).map(([title, tabs]) => html`
        <nav aria-label=${title}>${Object.entries(tabs).map(tab)}</nav>`)}</div>
    </header>`;
}
