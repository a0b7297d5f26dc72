// One stream in the picture.
import { count, plural, rate } from './format.js';
import { link } from './parts.js';
import { html } from './preact.js';
import { colourOf } from './topology.js';

export const streamCard = ({ stream, length, rates }, partitions) => html`
  <a key=${stream} class="node stream ${colourOf(stream)}" href=${link('entries', { stream })} data-node="stream:${stream}">
    <span class="kind">Stream, ${plural(partitions, 'partition')}</span>
    <h2>${stream}</h2>
    <div class="flow">
      <div><strong>${rate(rates.at(-1))}</strong><small> /s</small><p>${count(length)} kept</p></div>
      ${sparkline(rates)}
    </div>
  </a>`;

function sparkline(values) {
  const top = Math.max(5, ...values);
  const line = values.map((value, index) => `${index},${(30 - (28 * value) / top).toFixed(1)}`).join(' ');
  const right = values.length - 1;
  return html`
    <svg class="sparkline" viewBox="0 0 ${right} 32" preserveAspectRatio="none" aria-hidden="true">
      <polygon points="0,32 ${line} ${right},32" />
      <polyline points=${line} />
    </svg>`;
}
