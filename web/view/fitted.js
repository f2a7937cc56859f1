// A table never scrolls sideways, where an edge could cut a figure. One that is too wide for its
// frame is stacked: each row has its name on a line, and its cells under it with their labels.

import { html } from 'lit-html';

/** What a stacked table held when it last proved too wide, and how wide it was. */
const tooWide = /** @type {WeakMap<Element, {contents: unknown, width: number}>} */ (new WeakMap());

/**
 * @param {unknown} table
 * @param {object} shape
 * @param {object} shape.contents the table is measured again when this is another object
 * @param {number} shape.cells of a row, after its name
 * @param {number} shape.room for so many abreast
 */
export function fitted(table, { contents, cells, room }) {
  const lines = Math.ceil(cells / Math.max(Math.floor(room), 1));
  return html`<div
    class="fitted"
    style="--abreast: ${Math.ceil(cells / lines)}"
    .contents=${contents}
  >
    ${table}
  </div>`;
}

/** @param {HTMLElement & {contents?: unknown}} frame */
function fit(frame) {
  const table = /** @type {HTMLTableElement} */ (frame.querySelector('table'));
  const known = tooWide.get(frame);
  if (known && known.contents === frame.contents && known.width > frame.clientWidth) return;
  // A page that got shorter for a moment would lose its scroll position.
  frame.style.minHeight = known ? `${frame.offsetHeight}px` : '';
  frame.classList.remove('stacked');
  const width = table.offsetWidth;
  const stacked = width > frame.clientWidth + 1;
  frame.classList.toggle('stacked', stacked);
  frame.style.minHeight = '';
  if (stacked) tooWide.set(frame, { contents: frame.contents, width });
  else tooWide.delete(frame);
}

/** For after each drawing. @param {HTMLElement} root */
export function fitTables(root) {
  for (const frame of root.querySelectorAll('.fitted')) fit(/** @type {HTMLElement} */ (frame));
}
