// The frame of a report that draws one embedded file, and draws it again when its width changes.

import { html, nothing, render } from 'lit-html';
import { readText } from '../page/embedded.js';
import { brand } from './brand.js';
import { fitTables } from './fitted.js';

/**
 * @typedef {object} Contents
 * @property {(width: number) => unknown} cards
 * @property {(root: HTMLElement) => void} drawn
 */

/**
 * @template View
 * @param {string} file
 * @param {string} subtitle
 * @param {(view: View, draw: () => void) => Contents} contentsOf
 */
export async function showStaticReport(file, subtitle, contentsOf) {
  const root = /** @type {HTMLElement} */ (document.getElementById('page'));
  /** @type {(cards: unknown, problem?: string) => unknown} */
  const show = (cards, problem) =>
    render(
      html`<header class="masthead">
          ${brand}
          <p>${subtitle}</p>
        </header>
        <main style="--width: ${root.clientWidth}px">
          ${cards}
          <div id="message" role="alert">${problem}</div>
        </main>`,
      root,
    );
  document.getElementById('loading')?.remove();
  show(nothing);
  try {
    let width = 0;
    const draw = () => {
      width = root.clientWidth;
      show(contents.cards(width));
      fitTables(root);
      contents.drawn(root);
    };
    const contents = contentsOf(JSON.parse(await readText(file)), draw);
    new ResizeObserver(() =>
      requestAnimationFrame(() => width === root.clientWidth || draw()),
    ).observe(root);
    draw();
    document.body.dataset.state = 'done';
  } catch (error) {
    show(nothing, `This report is damaged (${Object(error).message}); get a new copy.`);
    document.body.dataset.state = 'error';
  }
}
