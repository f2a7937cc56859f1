// The page from top to bottom. lit-html puts every value in as text, never as markup.

import { html, nothing } from 'lit-html';
import { contents } from '../page/embedded.js';
import { openFiles } from '../page/sources.js';
import { state, update } from '../page/state.js';
import { brand } from './brand.js';
import { launcher } from './launcher.js';
import { results } from './results.js';
import { sources } from './sources.js';
import { textReport } from './text-report.js';

/** @param {Event} event */
function onOpen(event) {
  const input = /** @type {HTMLInputElement} */ (event.target);
  const files = [...(input.files ?? [])];
  // Otherwise choosing the same file again would be no change.
  input.value = '';
  openFiles(files);
}

function problems() {
  if (state.problems.length === 0) return nothing;
  return html`<div class="problems">
    <div>${state.problems.map((problem) => html`<p>${problem}</p>`)}</div>
    <button @click=${() => update({ problems: [] })}>Dismiss</button>
  </div>`;
}

export function layout() {
  return html`
    <header class="masthead">
      ${brand}
      <p>${contents.manifest ? 'What C++ costs in this browser' : 'Benchmark report'}</p>
      <input id="open" class="unseen" type="file" multiple @change=${onOpen} />
      <label for="open" class="button">Open results</label>
    </header>
    <main style="--width: ${state.width}px">
      ${contents.manifest ? launcher() : nothing} ${sources()}
      ${state.view ? results(state.view) : nothing} ${textReport()}
      <div class="notices">
        <div id="opening" role="status">
          ${state.opening ? html`<p>Opening ${state.opening}…</p>` : nothing}
        </div>
        <div id="message" role="alert">${problems()}</div>
      </div>
    </main>
    <footer>
      Drop results files or HTML reports anywhere on this page to see them side by side. Nothing
      leaves this device.
    </footer>
    <div class="drop" ?hidden=${!state.dragging}>Drop results files to open them</div>
  `;
}
