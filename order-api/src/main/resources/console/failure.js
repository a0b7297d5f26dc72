// Words everything that goes wrong. The API names its fields and routes, and the console names what is on the screen.
const PLAIN_WORDS = [
  [/Add \?counts=keep.*/, 'Choose whether to keep the shop’s counts or to replace them.'],
  [/\?counts=keep|counts=keep/g, '“Keep the shop’s counts”'],
  [/\?currency=\w*/g, 'a currency'],
  [/ See errors for more\./, ''],
  [/ To ship it all the same, send "force": true\./, ' Only the shop’s owner can ship it all the same.'],
  [/, or call POST \/admin\/repair to go on/, ', or repair to go on'],
  [/ with DELETE \/admin\/groups\/\S+$/, '.'],
  [/GET \/admin\/audit/g, 'the audit'],
  [/ GET \/admin\/streams lists them\./, ''],
  [/Send this request again/g, 'Try again'],
  [/^items asks for/, 'That is'],
  [/^(?:shipment\.)?trackingNumber /, 'The tracking number '],
  [/^(?:shipment\.)?(carrier|amount|price|name|currency|quantity|reason) /, 'The $1 '],
  [/^shippingAddress\S* /, 'The address '],
  [/^email /, 'The e-mail address '],
  [/^onHand /, 'The count on hand '],
  [/^userId /, 'The user id '],
  [/^sku /, 'The SKU '],
  [/^q /, 'The search '],
];

/**
 * `passing`: trying again can help. `unsure`: a change may have been made all the same. `final`: the question that was
 * asked no longer holds. `errors`: the faults of a file.
 */
export class Failure extends Error {
  constructor(message, facts = {}) {
    super(message);
    Object.assign(this, facts);
  }
}

export const inPlainWords = text => PLAIN_WORDS.reduce((plain, [term, words]) => plain.replace(term, words), text);

export const silence = method => outage(method, 'order-api does not answer.');

export function refusal(method, status, { detail, errors }) {
  if (status > 500 && !detail) return silence(method);
  if (status === 503) return outage(method, detail.includes('Redis') ? 'order-api cannot reach Redis.' : inPlainWords(detail));
  return new Failure(detail ? inPlainWords(detail) : `order-api refused this with status ${status}.`, { status, errors });
}

function outage(method, cause) {
  const unsure = method !== 'GET';
  const advice = unsure ? ' It is not known whether this was done. Try again here: it cannot happen twice.' : '';
  return new Failure(cause + advice, { passing: true, unsure });
}
