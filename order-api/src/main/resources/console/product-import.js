// Imports a catalog file.
import { query, send, SLOW } from './api.js';
import { ask } from './ask.js';
import { Failure } from './failure.js';
import { plural } from './format.js';
import { Field } from './parts.js';
import { html } from './preact.js';

const MOST_MEBIBYTES = 32;
const COUNTS = {
  '': 'Use them if no sale is undone',
  keep: 'Keep the shop’s counts',
  replace: 'Replace the shop’s: these are fresh',
};

export const importProducts = () => ask({
  title: 'Import products',
  body: html`
    <p>A CSV file with sku, name, price and optionally onHand, or an export from Shopify or WooCommerce. All rows are applied, or none.</p>
    <label class="field">File<input type="file" name="file" accept=".csv,.tsv,.txt,text/csv" required /></label>
    <label class="field">The file’s counts
      <select name="counts">${Object.entries(COUNTS).map(([value, title]) => html`<option value=${value}>${title}</option>`)}</select>
    </label>
    <${Field} label="Currency" name="currency" hint="Such as EUR. Only for rows that name none." />`,
  verb: 'Import',
  run: async ({ file, counts, currency }) => {
    if (file.size > MOST_MEBIBYTES * 2 ** 20) throw new Failure(`The file is larger than ${MOST_MEBIBYTES} MiB. Split it.`);
    const contents = await file.arrayBuffer().catch(() => Promise.reject(new Failure('The file has changed. Choose it again.')));
    const { imported, skipped, ignoredColumns } = await send('POST', `products${query({ counts, currency })}`, new Blob([contents]), SLOW);
    return [
      `Imported ${plural(imported, 'product')}.`,
      ...skipped.map(({ rows, reason }) => `Skipped ${plural(rows, 'row')}: ${reason}`),
      ignoredColumns.length > 0 && `Ignored ${plural(ignoredColumns.length, 'column')}, such as ${ignoredColumns.slice(0, 5).join(', ')}.`,
    ].filter(Boolean).join(' ');
  },
});
