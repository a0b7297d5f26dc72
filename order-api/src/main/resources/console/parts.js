// The pieces that several pages are made of.
import { query } from './api.js';
import { count, moment, words } from './format.js';
import { html, useLayoutEffect, useRef } from './preact.js';

const LONGEST_VALUE = 300;
const MOST_FIELDS = 20;
const TONES = {
  pending: 'busy', reserved: 'busy', 'awaiting-payment': 'busy', paid: 'good', shipped: 'good', succeeded: 'good',
  'out-of-stock': 'warn', expired: 'warn', declined: 'bad', failed: 'bad',
};

/** The address of a page of the console. */
export const link = (page, parameters = {}) => `#/${page}${query(parameters)}`;

export const orderLink = id => html`<a class="mono id" href=${link('order', { id })}>${clip(id, 40)}</a>`;

export const badge = (text, tone = '') => html`<span class="badge ${tone}">${text}</span>`;

export const statusTone = status => TONES[status] ?? '';

export const statusBadge = status => badge(words(status), statusTone(status));

export const time = instant => html`<time datetime=${instant}>${moment(instant)}</time>`;

export const empty = text => html`<p class="empty">${text}</p>`;

export const notice = (tone, text, tool) => html`<div class="notice ${tone}"><p>${text}</p>${tool}</div>`;

export const button = (title, onClick, kind = '') => html`<button type="button" class=${kind} onClick=${onClick}>${title}</button>`;

export const clip = (text, most = LONGEST_VALUE) =>
  text.length > most ? `${text.slice(0, most)}… (${count(text.length - most)} more characters)` : text;

export const Heading = ({ title, about, children }) => html`
  <div class="heading">
    <div><h1>${title}</h1><p>${about}</p></div>
    <div class="tools">${children}</div>
  </div>`;

export const Card = ({ title, children }) => html`<section class="card padded stack tight"><h2>${title}</h2>${children}</section>`;

export const Field = ({ label, hint, value, ...input }) => html`
  <label class="field">${label}<input defaultValue=${value ?? ''} ...${input} />${hint && html`<small>${hint}</small>`}</label>`;

export const Tick = ({ name, on, children }) => html`
  <label class="tick"><input type="checkbox" name=${name} defaultChecked=${Boolean(on)} /><span>${children}</span></label>`;

/** A column whose title starts with # holds numbers, and one with no title holds buttons. On a phone, rows become cards. */
export function Table({ columns, rows, keyOf, children: cellsOf }) {
  const kind = column => (columns[column].startsWith('#') ? 'number' : columns[column] ? '' : 'actions');
  const titles = columns.map(title => title.replace('#', ''));
  return html`
    <div class="card">
      <table class="list">
        <thead><tr>${titles.map((title, column) => html`
          <th class=${kind(column)}>${title || html`<span class="unseen">Actions</span>`}</th>`)}</tr></thead>
        <tbody>${rows.map(row => html`
          <tr key=${keyOf(row)} data-key=${keyOf(row)}>${cellsOf(row).map((cell, column) => html`
            <td class=${kind(column)} data-title=${titles[column]}><div>${cell}</div></td>`)}</tr>`)}</tbody>
      </table>
    </div>`;
}

/** Pairs of a name and a value. Those without a value are left out. */
export const facts = pairs => html`
  <dl>${Object.entries(pairs).filter(([, value]) => value).map(([name, value]) => html`
    <div key=${name}><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>`;

export const onLines = values => values.length > 0 && values.map(value => html`<div><bdi>${value}</bdi></div>`);

/** Links of which one is chosen. Each is [parameters, whether it is the one, title, optionally a number]. */
export const Choices = ({ caption, page, of }) => html`
  <div class="choices" role="group" aria-label=${caption}>
    <span class="caption">${caption}</span>
    ${of.map(([parameters, current, title, number]) => html`
      <a key=${link(page, parameters)} class="choice" href=${link(page, parameters)} aria-current=${current ? 'true' : null}>
        ${title}${number !== undefined && html`<small>${count(number)}</small>`}
      </a>`)}
  </div>`;

export function SearchBox({ name, label, value = '', onSearch }) {
  const input = useRef();
  useLayoutEffect(() => void (input.current.value = value), [value]);
  const onSubmit = event => {
    event.preventDefault();
    onSearch(input.current.value.trim());
  };
  return html`
    <form class="search" role="search" aria-label=${label} onSubmit=${onSubmit}>
      <input ref=${input} type="search" name=${name} placeholder=${label} aria-label=${label} autocomplete="off" autocapitalize="none" />
      <button>Find</button>
    </form>`;
}

/** The address keeps the cursor of every page so far in `pages`, which gives the way back. */
export const cursorOf = ({ pages }) => pages?.split(',').at(-1);

export function Pager({ page, parameters, next }) {
  const trail = parameters.pages?.split(',') ?? [];
  const to = (title, cursors) => html`
    <a key=${title} class="button" href=${link(page, { ...parameters, pages: cursors.join(',') })}>${title}</a>`;
  return (trail.length > 0 || Boolean(next)) && html`
    <div class="tools end">
      <span class="faint">Page ${trail.length + 1}</span>
      ${trail.length > 1 && to('First', [])}
      ${trail.length > 0 && to('Previous', trail.slice(0, -1))}
      ${Boolean(next) && to('Next', [...trail, next])}
    </div>`;
}

/** What finds a stream entry in redis-cli. */
export const whereIs = ({ entryId, key }) => html`<div class="mono">${entryId}<small class="under">${key}</small></div>`;

/** The fields of a stream entry. Anyone can add one, of any size. */
export function fields(values, most = MOST_FIELDS) {
  const { _fullSize: fullSize, ...shown } = values;
  const all = Object.entries(shown).filter(([, value]) => value !== '');
  const valueOf = (name, value) => (name === 'orderId' ? orderLink(value) : name === 'type' ? html`<b>${clip(value)}</b>` : clip(value));
  return html`
    <div class="fields">
      ${all.slice(0, most).map(([name, value]) => html`<span><i>${clip(name, 60)}</i> ${valueOf(name, value)}</span>`)}
      ${all.length > most && html`<i>and ${count(all.length - most)} more fields</i>`}
      ${Boolean(fullSize) && html`<i>Long fields are left out of its ${count(Number(fullSize))} bytes.</i>`}
    </div>`;
}

/** An entry's type and its order. */
export const eventOf = ({ type = 'No type', orderId }) =>
  html`<b>${clip(type, 60)}</b>${Boolean(orderId) && html`<div>${orderLink(orderId)}</div>`}`;
