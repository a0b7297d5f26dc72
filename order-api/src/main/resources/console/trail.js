// One order's way through the streams, with the commands that show the same in redis-cli.
import { duration, plural } from './format.js';
import { badge, Card, fields, link, time } from './parts.js';
import { html } from './preact.js';
import { colourOf } from './topology.js';

const command = (text, about) => html`<div class="command"><code>${text}</code><small class="faint">${about}</small></div>`;

export function trailCard(trail) {
  const { order, partition, entries, retries, deadLetters } = trail;
  const announced = entries.filter(({ stream }) => !stream.startsWith('retries:') && stream !== 'payment-hints').length;
  const trimmed = order.history.length - announced;
  return html`
    <${Card} title="Through the streams">
      <p class="faint">Redis names an entry’s consumer only while it is pending. After <code>XACK</code>, only the group is known.</p>
      ${command(`HGETALL 'order:${partition}:${order.id}'`, 'the order')}
      ${trimmed > 0
        && html`<p class="faint">${plural(trimmed, 'entry', 'entries')} of this order could not be found. Finished ones are trimmed in time.</p>`}
      <ol class="trail">${entries.map(found => step(found, trail))}</ol>
      ${[...new Set(retries.map(({ key }) => key))].map(key => command(`ZRANGE '${key}' 0 -1 WITHSCORES`, 'what waits, by due time'))}
      ${deadLetters.map(({ id }) => id.replace(/-\d+$/, ''))
        .map(id => command(`XRANGE 'dead-letters:${partition}' ${id} ${id}`, 'its dead letter'))}
    <//>`;
}

function step({ stream, entry, groups }, trail) {
  const { key, entryId, fields: { type, orderId, ...rest } } = entry;
  const own = Object.fromEntries(Object.entries(rest).filter(([name]) => !name.startsWith('_') || name === '_fullSize'));
  const pending = groups.filter(({ state }) => state === 'pending');
  return html`
    <li key="${stream} ${entryId}" class=${colourOf(stream)}>
      <div class="stack tight">
        <div>
          <b>${type}</b> in <a class="swatch" href=${link('entries', { stream })}>${stream}</a>
          <small class="under">${time(entry.at)}${rest._attempts > 0 && `, after ${plural(Number(rest._attempts), 'attempt')}`}</small>
        </div>
        ${fields(own)}
        ${command(`XRANGE '${key}' ${entryId} ${entryId}`, 'the entry')}
        ${pending.map(({ group }) => command(`XPENDING '${key}' ${group} ${entryId} ${entryId} 1`, 'who holds it'))}
        ${groups.some(({ state }) => state === 'unread') && command(`XINFO GROUPS '${key}'`, 'how far each group has read')}
      </div>
      <ul class="readers">${groups.map(reader => html`
        <li key=${reader.group}><span>${reader.group}</span> ${stateOf(reader, stream, entryId, trail)}</li>`)}</ul>
    </li>`;
}

/** An entry that failed has been acknowledged too, so its retry or dead letter tells more. */
function stateOf({ group, state, consumer, idleSeconds, deliveries }, stream, entryId, { retries, deadLetters }) {
  const isIts = other => other.group === group && other.stream === stream && other.entryId === entryId;
  if (state === 'pending') {
    return html`${badge('pending', 'busy')}
      <small class="under">${consumer}, idle ${duration(idleSeconds)}, ${plural(deliveries, 'delivery', 'deliveries')}</small>`;
  }
  if (deadLetters.some(isIts)) return badge('dead letter', 'bad');
  if (retries.some(isIts)) return badge('waits for another attempt', 'warn');
  return badge(state, state === 'acknowledged' ? 'good' : '');
}
