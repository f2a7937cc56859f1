// The choice of benchmarks.

import { html, nothing } from 'lit-html';
import { guard } from 'lit-html/directives/guard.js';
import { live } from 'lit-html/directives/live.js';
import { whyNotHere } from '../page/column.js';
import { measuresOnMainThread, state, update } from '../page/state.js';
import { matcher, searchBox } from './fields.js';
import { needTag } from './needs.js';

/** @import {Entry} from '../page/state.js' */

const MAX_LISTED = 400;

/** @param {Entry[]} entries */
const runnable = (entries) => entries.filter(({ skip }) => !skip);

/**
 * @param {Entry[]} entries
 * @param {boolean} wanted
 * @param {Iterable<string>} [others] the choice to start from
 */
function choose(entries, wanted, others = state.chosen) {
  const chosen = new Set(others);
  for (const { name } of runnable(entries)) chosen[wanted ? 'add' : 'delete'](name);
  update({ chosen, chosenByHand: true, ending: '' });
  // A choice by hand takes the place of an address that was refused.
  if (state.phase === 'error') update({ phase: 'idle', problems: [] });
}

/** @param {Entry[]} listed */
function checkbox(listed) {
  const entries = runnable(listed);
  const count = entries.filter(({ name }) => state.chosen.has(name)).length;
  return html`<input
    type="checkbox"
    ?disabled=${entries.length === 0}
    .checked=${live(count > 0 && count === entries.length)}
    .indeterminate=${live(count > 0 && count < entries.length)}
    @change=${() => choose(entries, count < entries.length)}
  />`;
}

/** @param {Entry} entry */
function need({ variant, skip }) {
  if (skip) return html`<span class="tag">cannot run here</span>`;
  const skip_reason = whyNotHere(variant, measuresOnMainThread());
  return needTag({
    skip_reason,
    message: skip_reason && state.catalogue?.skipMessages[skip_reason],
  });
}

/** @param {string} suite @param {Entry[]} entries */
function group(suite, entries) {
  const usualFirst = [...entries].sort((a, b) => Number(a.sweep) - Number(b.sweep));
  const unlisted = entries.length - MAX_LISTED;
  return html`<fieldset>
    <legend>
      <label>${checkbox(entries)} ${suite} <span class="quiet">${entries.length}</span></label>
    </legend>
    <ul>
      ${usualFirst.slice(0, MAX_LISTED).map(
        (entry) =>
          html`<li>
            <label>${checkbox([entry])} <code>${entry.name}</code> ${need(entry)}</label>
            ${entry.skip ? html`<p class="quiet">${entry.skip}</p>` : nothing}
          </li>`,
      )}
      ${unlisted > 0 ? html`<li class="quiet">and ${unlisted} more; search for them</li>` : nothing}
    </ul>
  </fieldset>`;
}

/** @param {Entry[]} entries */
function choices(entries) {
  const matches = matcher(state.search);
  const found = entries.filter(({ name, suite }) => matches(`${suite} ${name}`));
  const usual = entries.filter(({ sweep }) => !sweep);
  const suites = [...new Set(found.map(({ suite }) => suite))];
  return html`<fieldset ?disabled=${state.phase === 'running'} aria-label="Benchmarks">
    <div class="toolbar">
      ${searchBox({ id: 'search', label: 'Search benchmarks', value: state.search }, (search) =>
        update({ search }),
      )}
      <button id="choose-found" @click=${() => choose(found, true, [])}>
        ${state.search.trim() ? `Only these ${runnable(found).length}` : 'All'}
      </button>
      <button @click=${() => choose(usual, true, [])}>Default</button>
      <button @click=${() => choose(entries, false, [])}>None</button>
    </div>
    <div class="suites">
      ${suites.map((name) =>
        group(
          name,
          found.filter(({ suite }) => suite === name),
        ),
      )}
    </div>
    ${found.length === 0 ? html`<p class="quiet">No benchmark matches.</p>` : nothing}
  </fieldset>`;
}

/** @param {Entry[]} entries */
export function picker(entries) {
  const { pickerOpen, chosen, search, mainThread, phase } = state;
  const count = entries.filter(({ name }) => chosen.has(name)).length;
  const onToggle = (/** @type {Event} */ { target }) =>
    update({ pickerOpen: /** @type {HTMLDetailsElement} */ (target).open });
  return html`<details class="picker" .open=${pickerOpen} @toggle=${onToggle}>
    <summary>Choose benchmarks <span class="quiet">${count} of ${entries.length}</span></summary>
    ${guard([entries, chosen, search, mainThread, phase], () => choices(entries))}
  </details>`;
}
