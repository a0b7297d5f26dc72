// Adding, editing, counting and restocking one product.
import { get, nullIfAbsent, path, send } from './api.js';
import { ask } from './ask.js';
import { Failure } from './failure.js';
import { count, money, plural, typedAmount } from './format.js';
import { Field, Tick } from './parts.js';
import { html } from './preact.js';

const routeOf = sku => path`products/${sku}`;

const listingOf = ({ name, price, currency, active, tracked }) => ({ name, price, currency, active, tracked });

const typedListing = ({ name, price, currency, active, tracked }) =>
  ({ name, price: typedAmount(price), currency, active: Boolean(active), tracked: Boolean(tracked) });

const saved = ({ sku, price, currency, tracked, onHand }) =>
  `${sku} is saved, at ${money(price, currency)}${tracked ? ` with ${count(onHand)} on hand` : ''}.`;

const listingFields = ({ name, price, currency, active = true, tracked = true }) => html`
  <${Field} label="Name" name="name" value=${name} required />
  <div class="pair">
    <${Field} label="Price" name="price" value=${price} inputmode="decimal" required />
    <${Field} label="Currency" name="currency" value=${currency} hint="Such as EUR" autocapitalize="characters" required />
  </div>
  <${Tick} name="active" on=${active}>For sale<//>
  <${Tick} name="tracked" on=${tracked}>Count its stock. Without this it is never sold out.<//>`;

const onHandField = hint => html`<${Field} label="On hand" name="onHand" type="number" min="0" required hint=${hint} />`;

/** A PUT writes the name and the price, so it must not go over a change that the user has not seen. */
const unchanged = seen => async () => {
  const now = await get(routeOf(seen.sku));
  if (JSON.stringify(listingOf(now)) === JSON.stringify(listingOf(seen))) return;
  throw new Failure(`${seen.sku} has been edited since you opened this. Nothing was done: look at it again.`, { final: true });
};

/** With a SKU, it enters a product anew whose records the audit found damaged. */
export function addProduct(damaged) {
  let written = null;
  return ask({
    title: damaged ? `Enter ${damaged.sku} again` : 'Add a product',
    body: html`
      ${!damaged && html`<${Field} label="SKU" name="sku" required autocapitalize="none" hint="It cannot be changed later." />`}
      ${listingFields(damaged ?? {})}
      ${onHandField('What is on the shelf now.')}`,
    verb: 'Save',
    run: async ({ sku = damaged.sku, ...values }) => {
      if (!damaged && sku !== written && await get(routeOf(sku)).catch(nullIfAbsent)) throw new Failure(`There is already a product ${sku}.`);
      written = sku;
      return saved(await send('PUT', routeOf(sku), { ...typedListing(values), onHand: Number(values.onHand) }));
    },
  });
}

export const editProduct = product => ask({
  title: `Edit ${product.sku}`,
  body: html`${listingFields(product)}<p class="faint">Orders that have been placed keep their price.</p>`,
  verb: 'Save',
  check: unchanged(product),
  run: async values => saved(await send('PUT', routeOf(product.sku), typedListing(values))),
});

export const countProduct = product => ask({
  title: `Count ${product.sku}`,
  body: html`
    <p><bdi>${product.name}</bdi> should have ${count(product.onHand)} on hand. Your count replaces that.</p>
    ${onHandField('Include the units in parcels that are not yet marked as shipped.')}`,
  verb: 'Save the count',
  check: unchanged(product),
  run: async values => {
    const now = await send('PUT', routeOf(product.sku), { ...listingOf(product), onHand: Number(values.onHand) });
    return `${now.sku} has ${count(now.onHand)} on hand, and ${count(now.available)} available.`;
  },
});

export const restock = product => ask({
  title: `Restock ${product.sku}`,
  body: html`
    <p><bdi>${product.name}</bdi> has ${count(product.onHand)} on hand.</p>
    <${Field} label="Units" name="quantity" type="number" min="1" required />
    <${Tick} name="writeOff">Write them off instead, as lost or broken<//>`,
  verb: 'Save',
  run: async (values, idempotencyKey) => {
    const units = Number(values.quantity);
    const now = await send('POST', `${routeOf(product.sku)}/restock`, { quantity: values.writeOff ? -units : units }, { idempotencyKey });
    return `${values.writeOff ? 'Wrote off' : 'Added'} ${plural(units, 'unit')}. ${now.sku} has ${count(now.onHand)} on hand.`;
  },
});
