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
  const place = { '--start': `${100 * start}%`, width: `${100 * share}%`, '--depth': depth };
  return html`<li tabindex="0" class=${origin} style=${styleMap(place)} title="${name}: ${text}">
    <span><b>${name}</b> ${text}</span>
  </li>`;
}

/** @param {FlameBox[]} boxes */
function legend(boxes) {
  const shown = Object.entries(ORIGINS).filter(([origin]) =>
    boxes.some((box) => box.origin === origin),
  );
  return html`<p class="flame-legend quiet">
    ${shown.map(([origin, words]) => html`<span class=${origin}>${words}</span>`)}
  </p>`;
}

/** @param {Flame} flame */
export function flameGraph({ title, boxes }) {
  return html`<figure class="flame">
    <figcaption>${title}</figcaption>
    <ul>
      ${boxes.map(drawn)}
    </ul>
    ${legend(boxes)}
  </figure>`;
}
