// Pages through a stream in both directions.
import { get, path } from './api.js';
import { Loaded, useLoad } from './load.js';
import { Choices, empty, fields, Heading, link, Table, time, whereIs } from './parts.js';
import { html } from './preact.js';
import { colourOf, isRetries } from './topology.js';

const PAGE = 25;

export function Entries({ parameters: { stream = 'orders', direction = 'backward', cursor }, pulse }) {
  const page = useLoad(() => get(path`admin/streams/${stream}/entries`, { direction, cursor, limit: PAGE }), [stream, direction, cursor]);
  const kinds = Map.groupBy(pulse.data?.streams ?? [], report => (isRetries(report.stream) ? 'Retries' : 'Events'));
  const choice = ({ stream: name, length }) =>
    [{ stream: name }, name === stream, html`<span class="swatch ${colourOf(name)}">${name}</span>`, length];

  const list = ({ items, next }) => {
    const forward = direction === 'forward';
    const rows = forward ? items.toReversed() : items;
    const [hasNewer, hasOlder] = forward ? [next, cursor] : [cursor, next];
    const go = (title, way, from) => html`
      <a key=${title} class="button" href=${link('entries', { stream, direction: way, cursor: from?.id })}>${title}</a>`;
    return html`
      ${rows.length === 0 ? empty('There are no entries here.') : html`
        <${Table} columns=${['Entry', 'Added', 'Fields']} rows=${rows} keyOf=${entry => entry.id}>
          ${entry => [whereIs(entry), time(entry.at), fields(entry.fields)]}
        <//>`}
      <div class="tools end">
        <span class="faint">Read with <code>${forward ? 'XRANGE' : 'XREVRANGE'}</code> from every partition</span>
        ${go('Newest', 'backward')}
        ${Boolean(hasNewer) && go('Newer', 'forward', rows[0])}
        ${Boolean(hasOlder) && go('Older', 'backward', rows.at(-1))}
        ${go('Oldest', 'forward')}
      </div>`;
  };

  return html`
    <${Heading} title="Entries" about="Reading an entry does not remove it. To see one order's entries, open the order." />
    <div class="stack tight">
      ${[...kinds].map(([kind, some]) => html`<${Choices} caption=${kind} page="entries" of=${some.map(choice)} />`)}
    </div>
    <${Loaded} from=${page}>${list}<//>`;
}
