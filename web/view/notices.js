// What is being opened and what went wrong, at the bottom of the window.

import { html, nothing } from 'lit-html';
import { state, update } from '../page/state.js';

/** Where the focus was before it came to a message. @type {HTMLElement | null} */
let cameFrom = null;

/** @param {FocusEvent} event */
function onFocusIn({ relatedTarget }) {
  const from = /** @type {HTMLElement | null} */ (relatedTarget);
  if (!from?.closest('.notices')) cameFrom = from;
}

function dismiss() {
  if (document.activeElement?.closest('.notices')) cameFrom?.focus({ preventScroll: true });
  update({ problems: [] });
}

export function dismissOnEscape() {
  addEventListener('keydown', ({ key }) => key === 'Escape' && state.problems.length && dismiss());
}

function problems() {
  if (state.problems.length === 0) return nothing;
  return html`<div class="problems">
    <div>${state.problems.map((problem) => html`<p>${problem}</p>`)}</div>
    <button aria-keyshortcuts="Escape" @click=${dismiss}>Dismiss</button>
  </div>`;
}

export function notices() {
  return html`<div class="notices" tabindex="-1" @focusin=${onFocusIn}>
    <div id="opening" role="status">
      ${state.opening ? html`<p>Opening ${state.opening}…</p>` : nothing}
    </div>
    <div id="message" role="alert">${problems()}</div>
  </div>`;
}
