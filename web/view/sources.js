// The files and runs of this page. Each keeps its place when it is put aside, and can come back.

import { html, nothing } from 'lit-html';
import { isUnsaved } from '../page/kept-runs.js';
import { setShown } from '../page/sources.js';
import { state } from '../page/state.js';
import { onFirstClick } from './fields.js';

/** @param {import('../page/state.js').Source} source */
function chip(source) {
  const { name, shown, run } = source;
  const action = `${shown ? 'Remove' : 'Bring back'} ${name}`;
  return html`<li class=${shown ? '' : 'put-aside'}>
    <span>${name}${run ? html` <span class="quiet">${run.target}</span>` : nothing}</span>
    ${isUnsaved(source) ? html`<span class="tag on-screen">not downloaded</span>` : nothing}
    <button
      aria-label=${action}
      title=${action}
      ?disabled=${state.phase === 'running'}
      @click=${onFirstClick(() => setShown([name], !shown))}
    >
      ${shown ? '×' : '+'}
    </button>
  </li>`;
}

export function sources() {
  const listed = state.sources.filter(({ embedded }) => !embedded);
  if (listed.length === 0) return nothing;
  return html`<ul class="sources" aria-label="Files and runs">
    ${listed.map(chip)}
  </ul>`;
}
