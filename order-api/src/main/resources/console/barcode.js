// Draws letters and digits in Code 39. Each is five bars, two of them wide, with one wide space among the four between.
import { html } from './preact.js';

/** A character's place in its row chooses its bars, and the row's number chooses its wide space. */
const ROWS = ['UVWXYZ-. *', '1234567890', 'ABCDEFGHIJ', 'KLMNOPQRST'];
const WIDE_BARS = ['10001', '01001', '11000', '00101', '10100', '01100', '00011', '10010', '01010', '00110'];
const WIDE = 3;
const MARGIN = 12;

export function barcode(text) {
  let [x, outline] = [MARGIN, ''];
  for (const character of `*${text.toUpperCase()}*`) {
    const row = ROWS.findIndex(characters => characters.includes(character));
    [...WIDE_BARS[ROWS[row].indexOf(character)]].forEach((wide, bar) => {
      const width = wide === '1' ? WIDE : 1;
      outline += `M${x},0h${width}v50h${-width}z`;
      x += width + (bar === row ? WIDE : 1);
    });
  }
  return html`
    <svg class="barcode" viewBox="0 0 ${x - 1 + MARGIN} 50" role="img" aria-label="Barcode of ${text}"><path d=${outline} /></svg>`;
}
