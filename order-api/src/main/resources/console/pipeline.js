// The main figures, and the streams and groups as a picture.
import { count, duration, plural, rate } from './format.js';
import { groupCard } from './group-card.js';
import { Loaded } from './load.js';
import { link } from './parts.js';
import { html } from './preact.js';
import { Samples } from './samples.js';
import { streamCard } from './stream-card.js';
import { isRetries, sum } from './topology.js';
import { Wires } from './wires.js';

const OLD_AFTER_SECONDS = 10;

export const Pipeline = ({ pulse }) => html`<h1 class="unseen">Pipeline</h1><${Loaded} from=${pulse}>${picture}<//>`;

function picture({ shop, streams: all, groups }) {
  const streams = all.filter(({ stream }) => !isRetries(stream));
  return html`
    ${figures(streams[0], groups, shop)}
    <section class="picture" aria-label="The pipeline">
      <${Wires} streams=${streams} groups=${groups} />
      <div class="node api" data-node="order-api">
        <div><span class="kind">Producer</span><h2>order-api</h2></div>
        ${shop.gateway === 'sandbox' && html`<${Samples} />`}
      </div>
      <div class="streams">${streams.map(stream => streamCard(stream, shop.partitions))}</div>
      <div class="groups">${groups.map(groupCard)}</div>
    </section>`;
}

function figures(orders, groups, shop) {
  const reads = groups.flatMap(group => group.reads);
  const consumers = groups.flatMap(group => group.consumers);
  const dead = consumers.filter(consumer => !consumer.alive).length;
  const unserved = groups.filter(group => !group.consumers.some(consumer => consumer.alive)).length;
  const oldest = Math.max(0, ...reads.map(read => read.oldestUnfinishedSeconds));
  const retrying = sum(reads, 'retrying');
  const whoIsAlive = dead ? `${count(dead)} silent` : unserved ? `none in ${plural(unserved, 'group')}` : `in ${plural(groups.length, 'group')}`;
  return html`
    <div class="figures card">
      ${figure('orders', 'Orders a second', rate(orders.rates.at(-1)), `${count(orders.added)} so far`)}
      ${figure('pending', 'Backlog', count(sum(reads, 'backlog')),
        `${count(sum(reads, 'unread'))} unread, ${count(sum(reads, 'pending'))} pending`)}
      ${figure(retrying ? 'retries' : 'pending', 'Oldest unfinished', duration(oldest),
        `${plural(retrying, 'retry', 'retries')} waiting`, oldest > OLD_AFTER_SECONDS && 'warn')}
      ${figure('pending', 'Consumers alive', count(consumers.length - dead), whoIsAlive, dead + unserved > 0 && 'bad')}
      ${figure('dead-letters', 'Dead letters', count(shop.deadLetters),
        shop.deadLetters ? 'to replay or discard' : 'nothing given up on', shop.deadLetters > 0 && 'bad')}
    </div>`;
}

const figure = (page, title, value, note, tone) => html`
  <a class="figure ${tone || ''}" href=${link(page)}><span>${title}</span><strong>${value}</strong><small>${note}</small></a>`;
