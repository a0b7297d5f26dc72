// Numbers, amounts and times as people read them.
const WHOLE = new Intl.NumberFormat(undefined, { maximumFractionDigits: 0 });
const TENTHS = new Intl.NumberFormat(undefined, { maximumFractionDigits: 1 });
const CLOCK = { hour: '2-digit', minute: '2-digit', second: '2-digit', hourCycle: 'h23' };
const MOMENT = new Intl.DateTimeFormat(undefined, { year: 'numeric', month: 'short', day: 'numeric', ...CLOCK });

export const count = number => WHOLE.format(number);

export const rate = perSecond => (perSecond < 10 ? TENTHS : WHOLE).format(perSecond);

export const moment = instant => MOMENT.format(new Date(instant));

export const plural = (number, one, many = one + 's') => `${count(number)} ${number === 1 ? one : many}`;

export function duration(seconds) {
  if (seconds === 0) return '0 s';
  if (seconds < 1) return `${count(seconds * 1000)} ms`;
  if (seconds < 120) return `${rate(seconds)} s`;
  if (seconds < 7200) return `${count(seconds / 60)} min`;
  return seconds < 172_800 ? `${count(seconds / 3600)} h` : `${count(seconds / 86_400)} days`;
}

export const clock = instant => new Intl.DateTimeFormat(undefined, CLOCK).format(new Date(instant));

/** Amounts stay text, as the API gives them, so that no cent is lost to rounding. */
export const money = (amount, currency) => `${amount} ${currency}`;

export const isZero = amount => !/[1-9]/.test(amount);

/** Takes 7,50 for 7.50. The API refuses whatever else is no amount. */
export const typedAmount = text => text.replace(/^(\d+),(\d{1,2})$/, '$1.$2');

/** Such as "needs response" for needs_response. */
export const words = code => code.replace(/[-_]/g, ' ');

/** A day in the browser's time zone, as a date field has it. */
export const dayOf = date => new Date(date - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

/** From the start of the first day to the end of the last, as the API takes it. */
export function rangeOfDays(first, last) {
  const end = new Date(`${last}T00:00`);
  end.setDate(end.getDate() + 1);
  return { from: new Date(`${first}T00:00`).toISOString(), to: end.toISOString() };
}
