// The page from top to bottom. lit-html puts every value in as text, never as markup.

import { html, nothing } from 'lit-html';
import { contents } from '../page/embedded.js';
import { openFiles } from '../page/sources.js';
import { state } from '../page/state.js';
import { brand } from './brand.js';
import { launcher } from './launcher.js';
import { notices } from './notices.js';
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
      ${state.view ? results(state.view) : nothing} ${textReport()} ${notices()}
    </main>
    <footer>
      Drop results files or HTML reports anywhere on this page to see them side by side. Nothing
      leaves this device.
    </footer>
    <div class="drop" ?hidden=${!state.dragging}>Drop results files to open them</div>
  `;
}
