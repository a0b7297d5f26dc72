// Places sample orders for products in the catalog. The picture offers them only while the gateway is the sandbox.
import { get, send } from './api.js';
import { attempt } from './ask.js';
import { Failure } from './failure.js';
import { button, link } from './parts.js';
import { html, useEffect, useState } from './preact.js';

const GOOD = 'pm_card_visa';
const DECLINED = 'pm_card_visa_chargeDeclined';
const BUYERS = ['ada', 'alan', 'edsger', 'grace'];
const SINGLES = {
  Paid: GOOD, Declined: DECLINED, 'Slow, 20 s': 'pm_card_slow_20000', Retried: 'pm_card_flaky', 'Keeps failing': 'pm_card_failing',
};
const RUSH = { seconds: 30, perSecond: 20 };

export function Samples() {
  const [rushing, setRushing] = useState(false);
  useEffect(() => {
    const rush = { endsAt: rushing ? Date.now() + RUSH.seconds * 1000 : 0 };
    if (rushing) attempt(() => keepPlacing(rush)).then(() => rush.endsAt && setRushing(false));
    return () => (rush.endsAt = 0);
  }, [rushing]);
  return html`
    <div class="samples">
      <span class="faint">Place a sample order</span>
      ${Object.entries(SINGLES).map(([title, method]) => button(title, () => attempt(() => placeOne(method))))}
      ${button('Waits for the buyer', () => attempt(placeWaiting))}
      ${button(rushing ? 'Stop the rush' : `Rush for ${RUSH.seconds} s`, () => setRushing(!rushing), 'primary')}
    </div>`;
}

async function placeOne(method) {
  const order = await place(await productsForSamples(), method);
  return `Placed order ${order.id}.`;
}

/** The order's page has the link to the sandbox's page, which leads back to the list of orders. */
async function placeWaiting() {
  const order = await place(await productsForSamples(), undefined, new URL(link('orders'), location).href);
  location.hash = link('order', { id: order.id });
}

async function keepPlacing(rush) {
  while (Date.now() < rush.endsAt) await oneSecondOfRush(await productsForSamples());
}

function oneSecondOfRush(products) {
  const method = () => (Math.random() < 0.05 ? DECLINED : `pm_card_slow_${Math.ceil(Math.random() * 1500)}`);
  const turn = index => new Promise(wake => setTimeout(wake, ((index + 1) * 1000) / RUSH.perSecond));
  return Promise.all(Array.from({ length: RUSH.perSecond }, (_, index) => turn(index).then(() => place(products, method()))));
}

/** The gateway is asked for again, as it may have changed since the buttons were drawn. */
async function productsForSamples() {
  const [shop, { items }] = await Promise.all([get('admin/shop'), get('products')]);
  if (shop.gateway !== 'sandbox') throw new Failure('Sample orders need the sandbox gateway.');
  if (items.length === 0) throw new Failure('The catalog is empty. Add a product under Products.');
  const forSale = items.filter(product => product.active);
  if (forSale.length === 0) throw new Failure('None of the first products is for sale. Put one on sale under Products.');
  return forSale;
}

function place(products, paymentMethod, returnUrl) {
  const buyer = BUYERS[Math.floor(Math.random() * BUYERS.length)];
  const items = [{ sku: pick(products).sku, quantity: 1 }];
  return send('POST', 'orders', { userId: `sample-${buyer}`, email: `${buyer}@example.com`, paymentMethod, returnUrl, items })
    .catch(failure => Promise.reject(failure.unsure ? new Failure('It is not known whether the sample order was placed.') : failure));
}

/** In proportion to what is available, so that a rush leaves scarce products for the user to try. */
function pick(products) {
  let ticket = Math.random() * products.reduce((total, product) => total + product.available, 0);
  return products.find(product => (ticket -= product.available) < 0) ?? products[0];
}
