// The script of the html report of `twintick size`.

import { html, nothing } from 'lit-html';
import { textTable } from '../view/footprints.js';
import { showStaticReport } from '../view/static-report.js';
import { Explorer } from './explorer.js';

/** @import {SizeView} from '../../portable/size-view.js' */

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

showStaticReport('sizes.json', 'Where the bytes are', (/** @type {SizeView} */ view, draw) => {
  const [totals, ...others] = view.sections;
  const explorer = new Explorer(view, draw);
  return {
    cards: (width) => [
      card(totals, width),
      explorer.template(),
      others.map((each) => card(each, width)),
    ],
    // Only now is its room known.
    drawn: (root) => explorer.measure(root) && draw(),
  };
});
