// What `twintick explain` has found, a card for each benchmark.

import { html, nothing } from 'lit-html';
import { flameGraph } from '../charts/flame.js';
import { textTable } from './footprints.js';

/** @import {Explanation, ExplanationSection} from '../../portable/explanation.js' */

/** Side by side, as far as there is room. @param {ExplanationSection} section */
function listings({ columns, rows }) {
  return html`<div class="listings">
    ${columns.map(
      ({ title }, at) =>
        html`<figure>
          <figcaption>${title}</figcaption>
          <pre>${rows.flatMap((row) => row[at] || []).join('\n')}</pre>
        </figure>`,
    )}
  </div>`;
}

/** @param {ExplanationSection} section @param {number} width */
function part(section, width) {
  const table = section.listings ? listings(section) : textTable(section, width)[0];
  return html`<h3>${section.title}</h3>
    ${section.rows.length > 0 ? table : nothing}
    ${section.notes.map(
      (note, at) =>
        html`<p>${note}</p>
          ${section.below[at].map((line) => html`<p class="below">${line}</p>`)}`,
    )}`;
}

/** @param {Explanation[]} all @param {number} width */
export function explanations(all, width) {
  return all.map(
    ({ benchmark, sections, flames }, at) =>
      html`<section
        class="card explanation"
        id="explanation-${at}"
        aria-labelledby="explained-${at}"
      >
        <h2 id="explained-${at}">Where ${benchmark} spends its time</h2>
        ${sections.map((section) => part(section, width))} ${flames.map(flameGraph)}
      </section>`,
  );
}
