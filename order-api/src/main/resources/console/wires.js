// Draws who writes to and who reads each stream, between the cards wherever the browser has put them.
import { html, useLayoutEffect, useRef, useState } from './preact.js';
import { colourOf, writerOf } from './topology.js';

const CORNER = 9;
const PORT_GAP = 26;
const INSET = 40;
const BETWEEN_GROUPS = 4;
const BETWEEN_LANES = 8;

/** The cards are measured after each drawing, and when the picture changes its size. */
export function Wires({ streams, groups }) {
  const canvas = useRef();
  const [layout, setLayout] = useState('[]');
  const measure = () => setLayout(JSON.stringify(boxesIn(canvas.current.parentElement)));
  useLayoutEffect(measure);
  useLayoutEffect(() => {
    const resizing = new ResizeObserver(measure);
    resizing.observe(canvas.current.parentElement);
    return () => resizing.disconnect();
  }, []);
  const boxes = new Map(JSON.parse(layout));
  const measured = streams.filter(({ stream }) => boxes.has(`stream:${stream}`));
  const drawable = boxes.has(`group:${groups[0]?.name}`);
  return html`<svg ref=${canvas} class="wires" aria-hidden="true">${drawable && wires(boxes, measured, groups)}</svg>`;
}

function boxesIn(picture) {
  const origin = picture.getBoundingClientRect();
  return [...picture.querySelectorAll('[data-node]')].map(node => {
    const { x, y, width, height } = node.getBoundingClientRect();
    return [node.dataset.node, new DOMRect(Math.round(x - origin.x), Math.round(y - origin.y), width, height)];
  });
}

/** Each stream has a lane of its own above each row of groups. It reaches further rows through the gap after the first group. */
function wires(boxes, streams, groups) {
  const first = boxes.get(`group:${groups[0].name}`);
  return streams.map(({ stream, rates }, index) => {
    const box = boxes.get(`stream:${stream}`);
    const lane = Math.round(box.bottom + ((first.top - box.bottom) * (index + 1.6)) / (streams.length + 1.8));
    const outlet = box.left + (index === 0 ? INSET : Math.round(box.width * 0.62));
    const gap = Math.round(first.right) + (index + 1) * BETWEEN_GROUPS;
    const reads = groups.map(group => {
      const port = group.reads.findIndex(read => read.stream === stream);
      const to = boxes.get(`group:${group.name}`);
      if (port < 0 || !to) return null;
      const turns = to.top === first.top ? [lane] : [lane, gap, to.top - (streams.length + 1 - index) * BETWEEN_LANES];
      return wire([outlet, box.bottom], turns, [to.left + INSET + port * PORT_GAP, to.top], group.reads[port].rate);
    });
    const writes = write(boxes, writerOf(stream), box, lane, rates.at(-1));
    return html`<g class=${colourOf(stream)}>${writes}${reads}${label(outlet, box.bottom + 19, 'XREADGROUP')}</g>`;
  });
}

/** The API writes from above, and groups from below. */
function write(boxes, writer, box, lane, perSecond) {
  const x = box.left + INSET;
  const [api, group] = [boxes.get(writer), boxes.get(`group:${writer}`)];
  if (api) return [wire([x, api.bottom], [lane], [x, box.top], perSecond), label(x, box.top - 14, 'XADD')];
  return group && [
    wire([Math.min(x, group.right - PORT_GAP), group.top], [lane], [x, box.bottom], perSecond),
    label(x, box.bottom + 19, 'XADD'),
  ];
}

/** It runs across at the height `lane`. With a `gap`, it goes down there, and across again at `lowerLane`. */
function wire([x1, y1], [lane, gap, lowerLane], [x2, y2], perSecond) {
  const down = Math.sign(y2 - y1);
  const bend = (from, y, to) => {
    const across = Math.sign(to - from) * Math.min(CORNER, Math.abs(to - from) / 2);
    return across ? `V${y - down * CORNER} Q${from},${y} ${from + across},${y} H${to - across} Q${to},${y} ${to},${y + down * CORNER}` : '';
  };
  const d = `M${x1},${y1} ${gap ? bend(x1, lane, gap) + bend(gap, lowerLane, x2) : bend(x1, lane, x2)} V${y2 - down * 8}`;
  return html`
    <g class=${perSecond > 0 ? 'wire moving' : 'wire'}>
      <path class="line" d=${d} />
      <path class="entries" d=${d} />
      <path class="arrow" d="M${x2},${y2 - down} l-5,${-down * 8} h10 z" />
    </g>`;
}

const label = (x, y, command) => html`<text x=${x + 11} y=${y}>${command}</text>`;
