// The card with the treemap: where it is zoomed to, what is sought, and the same boxes as a list.

import { html, nothing } from 'lit-html';
import { menu, searchBox } from '../view/fields.js';
import { describe, treemapTiles } from './treemap.js';

/** @import {SizeBox, SizeView} from '../../portable/size-view.js' */

const ROWS_AT_ONCE = 12;
const SERIES = 8;
/** @type {Record<string, number>} */
const STEPS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

/**
 * @param {SizeBox} box
 * @param {string} sought in lower case
 * @param {SizeBox[]} way to that box
 * @returns {SizeBox[][]} the ways to the outermost boxes in it that have the text in their name
 */
function search(box, sought, way = []) {
  return (box.boxes ?? []).flatMap((inner) =>
    inner.name.toLowerCase().includes(sought)
      ? [[...way, inner]]
      : search(inner, sought, [...way, inner]),
  );
}

/** @param {SizeBox[]} way */
const endOf = (way) => way[way.length - 1];

export class Explorer {
  #view;
  #draw;
  /** @type {SizeBox[]} from a column to the box that is shown */
  #way;
  /** @type {SizeBox | undefined} one with nothing inside, that was asked about */
  #chosen;
  #sought = '';
  #rows = ROWS_AT_ONCE;
  #room = { width: 0, height: 0 };

  /**
   * @param {SizeView} view
   * @param {() => void} draw
   */
  constructor(view, draw) {
    this.#view = view;
    this.#draw = draw;
    this.#way = [view.treemaps[0]];
  }

  /**
   * @param {HTMLElement} root
   * @returns {boolean} whether the treemap has other room than it was drawn for
   */
  measure(root) {
    const { clientWidth: width = 0, clientHeight: height = 0 } =
      root.querySelector('#treemap') ?? {};
    const changed = width !== this.#room.width || height !== this.#room.height;
    this.#room = { width, height };
    return changed;
  }

  /** @param {SizeBox[]} way from a column @param {boolean} [takesFocus] */
  #go(way, takesFocus = true) {
    const isLeaf = way.length > 1 && !endOf(way).boxes;
    const before = endOf(this.#way);
    this.#chosen = isLeaf ? endOf(way) : undefined;
    this.#way = isLeaf ? way.slice(0, -1) : way;
    const moved = before !== endOf(this.#way);
    if (moved) this.#rows = ROWS_AT_ONCE;
    this.#draw();
    // The button that was pressed is gone, or stands for another box.
    if (moved && takesFocus) document.getElementById('treemap')?.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    if (target.matches('input, select')) return;
    if (['Escape', 'Backspace'].includes(event.key) && this.#way.length > 1) {
      event.preventDefault();
      return this.#go(this.#way.slice(0, -1));
    }
    const group = target.closest('#treemap, #boxes');
    if (!group || !STEPS[event.key]) return;
    event.preventDefault();
    const buttons = [...group.querySelectorAll('button')];
    const at = buttons.findIndex((button) => button === target);
    buttons[Math.max(at + STEPS[event.key], 0)]?.focus();
  }

  /** @param {SizeBox} box @param {SizeBox} [outer] the box of the shown level that it is in */
  #colourOf(box, outer = box) {
    if (box.change !== undefined)
      return `var(--series-${box.change > 0 ? 5 : box.change < 0 ? 1 : 7})`;
    const [column, library = outer] = this.#way;
    return `var(--series-${Math.max(column.boxes?.indexOf(library) ?? 0, 0) % SERIES})`;
  }

  #toolbar() {
    const { treemaps } = this.#view;
    const columns = menu(
      { id: 'column', label: 'Target', value: String(treemaps.indexOf(this.#way[0])) },
      treemaps.map(({ name }, at) => [String(at), name]),
      (at) => this.#go([treemaps[Number(at)]], false),
    );
    const box = searchBox({ id: 'search', label: 'Search names', value: this.#sought }, (text) => {
      this.#sought = text;
      this.#rows = ROWS_AT_ONCE;
      this.#draw();
    });
    return html`<div class="toolbar">${treemaps.length > 1 ? columns : nothing} ${box}</div>`;
  }

  #trail() {
    const step = (/** @type {SizeBox} */ { name }, /** @type {number} */ at) =>
      html`<li>
        <button
          aria-current=${at === this.#way.length - 1}
          @click=${() => this.#go(this.#way.slice(0, at + 1))}
        >
          ${name}
        </button>
      </li>`;
    return html`<nav aria-label="Zoom">
      <ul id="trail">
        ${this.#way.map(step)}
      </ul>
    </nav>`;
  }

  /** @param {SizeBox[][]} ways from the box that is shown */
  #list(ways) {
    const row = (/** @type {SizeBox[]} */ way) =>
      html`<li>
        <button
          style="--colour: ${this.#colourOf(endOf(way), way[0])}"
          @click=${() => this.#go([...this.#way, ...way])}
        >
          <b>${endOf(way).name}</b>
          <span class="quiet"
            >${way
              .slice(0, -1)
              .map(({ name }) => name)
              .join(' › ')}</span
          >
          <span class="amount">${describe(endOf(way))}</span>
        </button>
      </li>`;
    const more = () => {
      const first = this.#rows;
      this.#rows *= 4;
      this.#draw();
      /** @type {HTMLElement} */ (document.querySelectorAll('#boxes button')[first]).focus();
    };
    return html`<ul id="boxes">
        ${ways.slice(0, this.#rows).map(row)}
      </ul>
      ${ways.length > this.#rows ? html`<button id="more" @click=${more}>Show more of the ${ways.length}</button>` : nothing}`;
  }

  template() {
    const shown = endOf(this.#way);
    const sought = this.#sought.trim().toLowerCase();
    const isInside = this.#way.slice(1).some(({ name }) => name.toLowerCase().includes(sought));
    const found =
      sought && !isInside
        ? search(shown, sought).sort((a, b) => endOf(b).area - endOf(a).area)
        : undefined;
    const lit = new Set(found?.flatMap((way) => [...way, ...(endOf(way).boxes ?? [])]));
    const tiles = treemapTiles(shown, this.#room, {
      colourOf: (box, outer) => this.#colourOf(box, outer),
      isDimmed: (box) => Boolean(found) && !lit.has(box),
      open: (box) => this.#go(box === shown ? this.#way : [...this.#way, box]),
    });
    const told = this.#chosen ?? shown;
    const { difference } = this.#view;
    return html`<section
      class="card"
      id="explorer"
      @keydown=${(/** @type {KeyboardEvent} */ event) => this.#onKey(event)}
    >
      <div class="heading">
        <h2>${difference ? 'What changed' : 'Treemap'}</h2>
        ${this.#toolbar()}
      </div>
      <p class="quiet">
        ${difference ? 'An area is the bytes that moved: red grew, and green shrank.' : 'An area is a number of bytes.'}
        Press a box to zoom in. The arrow keys move among the boxes, and Escape zooms out.
      </p>
      ${this.#trail()}
      <div
        id="treemap"
        role="group"
        tabindex="0"
        aria-label="Treemap of ${shown.name}"
        ?hidden=${shown.area === 0}
      >
        ${tiles}
      </div>
      <p id="told" role="status">
        <b>${told.name}</b>:
        ${describe(told)}${found ? `. Matches in ${shown.name}: ${found.length}` : ''}
      </p>
      ${this.#list(found ?? (shown.boxes ?? []).map((box) => [box]))}
    </section>`;
  }
}
