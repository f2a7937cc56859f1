// The script of the html report of `twintick size`.

import { html, nothing, render } from 'lit-html';
import { readText } from '../page/embedded.js';
import { fitTables } from '../view/fitted.js';
import { textTable } from '../view/footprints.js';
import { brand } from '../view/brand.js';
import { Explorer } from './explorer.js';

/** @import {SizeView} from '../../portable/size-view.js' */

const root = /** @type {HTMLElement} */ (document.getElementById('page'));

/** @param {SizeView['sections'][number]} section @param {number} width */
function card(section, width) {
  return html`<section class="card findings">
    <h2>${section.title}</h2>
    ${section.rows.length > 0 ? textTable(section, width)[0] : nothing}
    ${section.notes.map(
      (note, at) =>
        html`<p>${note}</p>
          ${section.below[at].map((line) => html`<p class="below">${line}</p>`)}`,
    )}
  </section>`;
}

/** @param {unknown} contents @param {string} [problem] */
function frame(contents, problem) {
  return html`<header class="masthead">
      ${brand}
      <p>Where the bytes are</p>
    </header>
    <main style="--width: ${root.clientWidth}px">
      ${contents}
      <div id="message" role="alert">${problem}</div>
    </main>`;
}

/** @param {SizeView} view */
function show(view) {
  const [totals, ...others] = view.sections;
  let width = 0;
  const draw = () => {
    width = root.clientWidth;
    const cards = [
      card(totals, width),
      explorer.template(),
      others.map((each) => card(each, width)),
    ];
    render(frame(cards), root);
    fitTables(root);
    // Only now is its room known.
    if (explorer.measure(root)) draw();
  };
  const explorer = new Explorer(view, draw);
  new ResizeObserver(() =>
    requestAnimationFrame(() => width === root.clientWidth || draw()),
  ).observe(root);
  draw();
  document.body.dataset.state = 'done';
}

document.getElementById('loading')?.remove();
render(frame(nothing), root);
readText('sizes.json')
  .then((text) => show(JSON.parse(text)))
  .catch((error) => {
    render(frame(nothing, `This report is damaged (${error.message}); get a new copy.`), root);
    document.body.dataset.state = 'error';
  });
