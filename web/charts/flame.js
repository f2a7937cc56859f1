// A flame graph, with callers above. Each box is as wide as its share of the time.

import { html } from 'lit-html';
import { styleMap } from 'lit-html/directives/style-map.js';

/** @import {Flame, FlameBox} from '../../portable/explanation.js' */

/** @type {Record<FlameBox['origin'], string>} */
const ORIGINS = {
  own: 'your code',
  standard: 'the standard library',
  system: 'the runtime',
  script: 'JavaScript',
};

/** @param {FlameBox} box */
function drawn({ name, origin, depth, start, share, text }) {
  const place = { left: `${100 * start}%`, width: `${100 * share}%`, '--depth': depth };
  return html`<li class=${origin} style=${styleMap(place)} title="${name}: ${text}">
    <span><b>${name}</b> ${text}</span>
  </li>`;
}

/** @param {Flame} flame */
export function flameGraph({ title, boxes }) {
  const depths = boxes.reduce((most, { depth }) => Math.max(most, depth + 1), 0);
  return html`<figure class="flame">
    <figcaption>${title}</figcaption>
    <ul style=${styleMap({ '--depths': depths })}>
      ${boxes.map(drawn)}
    </ul>
  </figure>`;
}

/** @param {Flame[]} flames */
export function flameLegend(flames) {
  const shown = Object.entries(ORIGINS).filter(([origin]) =>
    flames.some(({ boxes }) => boxes.some((box) => box.origin === origin)),
  );
  return html`<p class="flame-legend quiet">
    ${shown.map(([origin, words]) => html`<span class=${origin}>${words}</span>`)}
  </p>`;
}
