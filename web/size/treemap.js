// A treemap of two levels. Each box has the area of its bytes, and what is inside it is drawn in it.

import { hierarchy, treemap } from 'd3-hierarchy';
import { html, nothing } from 'lit-html';
import { styleMap } from 'lit-html/directives/style-map.js';

/** @import {SizeBox} from '../../portable/size-view.js' */

/** @typedef {{box: SizeBox, left: number, top: number, width: number, height: number}} Tile */

/**
 * @typedef {object} Look
 * @property {(box: SizeBox, outer?: SizeBox) => string} colourOf a value for CSS
 * @property {(box: SizeBox) => boolean} isDimmed
 * @property {(box: SizeBox) => void} open
 */

/** In CSS pixels. */
const TITLE_HEIGHT = 22;
const LEAST_SIDE = 3;
const LEAST_LABELLED = { width: 44, height: 18 };

/**
 * @param {SizeBox[]} boxes
 * @param {number} width
 * @param {number} height
 * @returns {Tile[]} without those that are too small to see, whose room stays empty
 */
function tilesOf(boxes, width, height) {
  const whole = { name: '', text: '', area: 0 };
  const tree = hierarchy(whole, (box) => (box === whole ? boxes : undefined)).sum(
    ({ area }) => area,
  );
  return treemap()
    .size([width, height])(tree)
    .leaves()
    .map(({ data, x0, y0, x1, y1 }) => ({
      box: data,
      left: x0,
      top: y0,
      width: x1 - x0,
      height: y1 - y0,
    }))
    .filter((tile) => Math.min(tile.width, tile.height) >= LEAST_SIDE);
}

/** @param {SizeBox} box */
export const describe = ({ text, remark }) => [text, remark].filter(Boolean).join(', ');

/** @param {Tile} tile @param {string} colour */
function styleOf({ box: _box, ...place }, colour) {
  const lengths = Object.entries(place).map(([side, pixels]) => [side, `${pixels}px`]);
  return styleMap({ ...Object.fromEntries(lengths), '--colour': colour });
}

/** @param {Tile} tile */
function label({ box, width, height }) {
  if (width < LEAST_LABELLED.width || height < LEAST_LABELLED.height) return nothing;
  const hasTwoLines = height >= 2 * LEAST_LABELLED.height;
  return html`<span class="label"
    ><b>${box.name}</b> ${hasTwoLines ? html`<span>${box.text}</span>` : nothing}</span
  >`;
}

/** @param {Tile} tile @param {Look} look */
function outerTile(tile, look) {
  const { box, width, height } = tile;
  const isSplit = box.boxes && width > 2 * LEAST_LABELLED.width && height > 3 * TITLE_HEIGHT;
  const inner = isSplit ? tilesOf(box.boxes ?? [], width - 2, height - TITLE_HEIGHT - 2) : [];
  const innerTile = (/** @type {Tile} */ each) =>
    html`<span
      class="tile ${look.isDimmed(each.box) ? 'dimmed' : ''}"
      style=${styleOf({ ...each, top: each.top + TITLE_HEIGHT }, look.colourOf(each.box, box))}
      title="${each.box.name}: ${describe(each.box)}"
      >${label(each)}</span
    >`;
  return html`<button
    class="tile ${isSplit ? 'split' : ''} ${look.isDimmed(box) ? 'dimmed' : ''}"
    style=${styleOf(tile, look.colourOf(box))}
    tabindex="-1"
    title="${box.name}: ${describe(box)}"
    aria-label="${box.name}: ${describe(box)}"
    @click=${() => look.open(box)}
  >
    ${label(tile)}${inner.map(innerTile)}
  </button>`;
}

/**
 * @param {SizeBox} shown
 * @param {{width: number, height: number}} room
 * @param {Look} look
 */
export function treemapTiles(shown, { width, height }, look) {
  return tilesOf(shown.boxes ?? [shown], width, height).map((tile) => outerTile(tile, look));
}
