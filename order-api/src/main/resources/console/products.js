// The catalog with its counts.
import { download, get } from './api.js';
import { attempt } from './ask.js';
import { count, money } from './format.js';
import { Loaded, useLoad } from './load.js';
import { badge, button, Choices, cursorOf, empty, Heading, link, Pager, SearchBox, Table } from './parts.js';
import { html } from './preact.js';
import { addProduct, countProduct, editProduct, restock } from './product-actions.js';
import { importProducts } from './product-import.js';

const STATES = [[undefined, 'all'], ['sold-out', 'sold out'], ['inactive', 'not for sale']];
const COLUMNS = ['Product', '#Price', '#On hand', '#To pack', '#Held', '#Available', '#Sold'];

export function Products({ parameters, isAdmin }) {
  const { q, state } = parameters;
  const cursor = cursorOf(parameters);
  const page = useLoad(() => get('products', { q, state, cursor }, q || state ? { seconds: 10 } : {}), [q, state, cursor], 'costly');
  return html`
    <${Heading} title="Products" about="On hand is what the shelf should have: the units to pack, those held for a payment, and those available.">
      ${isAdmin && [
        button('Export', () => attempt(() => download('products.csv', 'products'))),
        button('Import', importProducts),
        button('Add a product', () => addProduct(), 'primary'),
      ]}
    <//>
    <div class="tools apart">
      <${SearchBox} name="product" label="Name or SKU" value=${q} onSearch=${text => (location.hash = link('products', { q: text, state }))} />
      <${Choices} caption="Show" page="products" of=${STATES.map(([name, title]) => [{ q, state: name }, name === state, title])} />
    </div>
    <${Loaded} from=${page}>${({ items, next }) => html`
      ${items.length === 0 ? empty(q || state || cursor ? 'No product matches.' : 'The catalog is empty.') : html`
        <${Table} columns=${isAdmin ? [...COLUMNS, ''] : COLUMNS} rows=${items} keyOf=${product => product.sku}>
          ${product => (isAdmin ? [...cells(product), tools(product)] : cells(product))}
        <//>`}
      <${Pager} page="products" parameters=${parameters} next=${next} />`}
    <//>`;
}

const cells = ({ sku, name, price, currency, active, tracked, onHand, stock, reserved, available, sold }) => [
  html`<bdi>${name}</bdi> ${!active && badge('not for sale', 'warn')}<small class="under mono">${sku}</small>`,
  money(price, currency),
  tracked ? html`<b>${count(onHand)}</b>` : html`<span class="faint">not counted</span>`,
  tracked ? count(onHand - stock) : '–',
  count(reserved),
  !tracked ? '–' : available > 0 ? count(available) : badge('sold out', 'warn'),
  count(sold),
];

const tools = product => html`
  <div class="tools">
    ${product.tracked && button('Count', () => countProduct(product))}
    ${product.tracked && button('Restock', () => restock(product))}
    ${button('Edit', () => editProduct(product))}
  </div>`;
