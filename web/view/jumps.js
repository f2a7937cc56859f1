// Links to the sections of the results. They stay at the top of the window.

import { html } from 'lit-html';

/** @param {(readonly [id: string, title: string, present: boolean])[]} sections */
export function jumps(sections) {
  return html`<nav class="jumps" aria-label="Sections">
    ${sections.filter(([, , present]) => present).map(([id, title]) => html`<a href="#${id}">${title}</a>`)}
  </nav>`;
}

/** They wrap on a narrow page, and what else stays in view stands below them. */
export function measureJumps() {
  const height = document.querySelector('.jumps')?.getBoundingClientRect().height ?? 0;
  document.documentElement.style.setProperty('--jumps-height', `${height}px`);
}
