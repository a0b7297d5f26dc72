// One consumer group in the picture: what it has to do in each stream, and who is doing it.
import { count, duration, rate } from './format.js';
import { badge, link } from './parts.js';
import { html } from './preact.js';
import { colourOf, isRetries, sum } from './topology.js';

const BEHIND_AFTER_SECONDS = 10;

export function groupCard(group) {
  const [verdict, tone] = health(group);
  return html`
    <div key=${group.name} class="node group ${tone === 'bad' ? 'alarmed' : ''}" data-node="group:${group.name}">
      <div class="title"><div><span class="kind">Consumer group</span><h2>${group.name}</h2></div>${badge(verdict, tone)}</div>
      <table>
        <thead><tr><th>Reads</th>${['Done/s', 'Backlog', 'Pending'].map(title => html`<th class="number">${title}</th>`)}</tr></thead>
        <tbody>${group.reads.map(readRow)}</tbody>
      </table>
      <ul class="consumers">
        ${group.consumers.map(consumer => consumerRow(group, consumer))}
        ${group.consumers.length === 0 && html`<li class="faint">Its entries are kept until a worker starts.</li>`}
      </ul>
    </div>`;
}

function health({ reads, consumers }) {
  if (!consumers.some(consumer => consumer.alive)) return ['No consumer', 'bad'];
  if (consumers.some(consumer => !consumer.alive)) return ['Consumer down', 'bad'];
  if (sum(reads, 'retrying') > 0) return ['Retrying', 'warn'];
  if (reads.some(read => read.oldestUnfinishedSeconds > BEHIND_AFTER_SECONDS)) return ['Behind', 'warn'];
  return sum(reads, 'backlog') + sum(reads, 'rate') > 0 ? ['Working', 'good'] : ['Idle'];
}

function readRow({ stream, group, rate: perSecond, backlog, pending }) {
  const cell = (number, text) => html`<td class=${number === 0 ? 'number zero' : 'number'}>${text}</td>`;
  const [title, href] = isRetries(stream) ? ['its retries', link('retries')] : [stream, link('pending', { group, stream })];
  return html`
    <tr key=${stream}>
      <td><a class="swatch ${colourOf(stream)}" href=${href}>${title}</a></td>
      ${cell(perSecond, rate(perSecond))}${cell(backlog, count(backlog))}${cell(pending, count(pending))}
    </tr>`;
}

const consumerRow = (group, { name, pending, idleSeconds, alive }) => html`
  <li key=${name}>
    <a class=${alive ? 'consumer' : 'consumer dead'} href=${link('pending', { group: group.name })}>
      <span class="light ${alive ? 'good' : 'bad'}">${name}</span>
      <span>${alive ? '' : `silent ${duration(Math.round(idleSeconds))}, `}holds ${count(pending)}</span>
    </a>
  </li>`;
