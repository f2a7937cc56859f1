// Links to the sections of the results. They stay at the top of the window.

import { html } from 'lit-html';

/** @param {(readonly [id: string, title: string, present: boolean])[]} sections */
export function jumps(sections) {
  return html`<nav class="jumps" aria-label="Sections">
    ${sections.filter(([, , present]) => present).map(([id, title]) => html`<a href="#${id}">${title}</a>`)}
  </nav>`;
}
