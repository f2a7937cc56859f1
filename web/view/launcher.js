// Run, Cancel, progress, and what this browser can measure.

import { html, nothing } from 'lit-html';
import { browser } from '../page/browser.js';
import { cancel, prepare, run } from '../page/control.js';
import { measuresOnMainThread, state, update } from '../page/state.js';
import { counted, menu, onFirstClick } from './fields.js';
import { focusOn } from './focus.js';
import { picker } from './picker.js';

/** A sample lasts at least this many steps of the clock, and at least a millisecond. */
const STEPS_PER_SAMPLE = 100;
const ROUNDS = [4, 10];
/** As in the style sheets. */
const PHONE = '(max-width: 640px)';

const ENDINGS = {
  done: 'Done',
  cancelled: 'Cancelled. What was measured is kept.',
  empty: 'Cancelled before anything was measured.',
  error: 'Could not run',
};

const nothingChosen = () => state.chosenByHand && state.chosen.size === 0;

function status() {
  const { phase, progress, catalogue, chosen, ending, listing } = state;
  if (phase === 'running') return progress ? 'Measuring' : 'Starting';
  if (nothingChosen()) return 'Choose a benchmark to run';
  if (ending) return ENDINGS[ending];
  if (catalogue) return `Ready to run ${counted(chosen.size, 'benchmark')}`;
  return listing ? 'Listing the benchmarks' : 'The benchmarks are not listed';
}

/** The command that gives this very page isolation, in the folder that holds it. */
function serveCommand() {
  const [, file = 'FILE.html'] = /\/(\w[\w.-]*\.html?)$/.exec(location.pathname) ?? [];
  return html`<code>twintick serve ${file}</code>`;
}

function progressBar() {
  const { phase, progress } = state;
  if (phase !== 'running') return nothing;
  const { fraction = 0, activity = '', round = 0, left = '' } = progress ?? {};
  const parts = [round ? `round ${round + 1}` : '', `${Math.floor(fraction * 100)}%`, left];
  return html`<div class="progress">
    <progress aria-label="Progress" .value=${fraction}></progress>
    <code>${activity}</code>
    <span>${parts.filter(Boolean).join(' · ')}</span>
  </div>`;
}

/** @param {number} stepNs */
function clockCost(stepNs) {
  const milliseconds = Math.round((stepNs * STEPS_PER_SAMPLE) / 1e6);
  if (milliseconds <= 1) return 'Fine enough for samples of 1 ms.';
  const cost = `Each sample must last ${milliseconds} ms, not 1 ms, so a run takes longer and has fewer.`;
  return crossOriginIsolated ? cost : html`${cost} ${serveCommand()} gives a finer clock.`;
}

function facts() {
  const target = state.catalogue?.target;
  const step = target?.environment.clock_step_ns;
  return html`<dl class="facts">
    <div>
      <dt>Browser</dt>
      <dd class="figure">${browser.engine} ${browser.engine_version}</dd>
      <dd>
        ${[browser.os, counted(browser.cores, 'core')].filter(Boolean).join(', ')}. Keep this tab in
        front while it measures.
      </dd>
    </div>
    <div id="clock">
      <dt>Clock step</dt>
      <dd class="figure">${target?.clock_step_text || '–'}</dd>
      <dd>${step ? clockCost(step) : nothing}</dd>
    </div>
    <div>
      <dt>Threads</dt>
      <dd class="figure">${crossOriginIsolated ? 'Available' : 'Unavailable'}</dd>
      <dd>
        ${
          crossOriginIsolated
            ? 'This page is cross-origin isolated.'
            : html`Rows with threads need an isolated page: ${serveCommand()}.`
        }
      </dd>
    </div>
  </dl>`;
}

function foldedFacts() {
  const step = state.catalogue?.target.clock_step_text;
  const onToggle = (/** @type {Event} */ { target }) =>
    update({ factsOpen: /** @type {HTMLDetailsElement} */ (target).open });
  return html`<details class="about" .open=${state.factsOpen} @toggle=${onToggle}>
    <summary>This browser <span class="quiet">${step ? `clock step ${step}` : ''}</span></summary>
    ${facts()}
  </details>`;
}

/** The address may ask for a number that is not among the usual ones. */
function roundChoices() {
  const counts = [...new Set([...ROUNDS, state.rounds ?? ROUNDS[0]])].sort((a, b) => a - b);
  return [['', '1 (default)'], ...counts.map((count) => [String(count)])];
}

function settings() {
  const disabled = state.phase === 'running';
  const workerOnly = state.catalogue?.workerOnly;
  const thread = measuresOnMainThread() ? 'main' : 'worker';
  return html`<div class="settings">
    ${menu(
      { id: 'thread', label: 'Measure in', value: thread, disabled: disabled || workerOnly },
      [
        ['worker', workerOnly ? 'a Worker (this suite blocks)' : 'a Worker'],
        ['main', 'the main thread'],
      ],
      (value) => update({ mainThread: value === 'main', ending: '' }),
    )}
    ${menu(
      { id: 'rounds', label: 'Rounds', value: `${state.rounds ?? ''}`, disabled },
      roundChoices(),
      (value) => update({ rounds: Number(value) || null, ending: '' }),
    )}
  </div>`;
}

function listAgain() {
  if (state.listing || state.phase === 'running') return nothing;
  const list = () => {
    focusOn('.controls', 0);
    prepare();
  };
  return html`<button @click=${list}>List the benchmarks</button>`;
}

export function launcher() {
  const running = state.phase === 'running';
  return html`<section class="card launcher" aria-label="Run in this browser">
    <div class="controls" tabindex="-1">
      <button
        id="run"
        class="primary"
        ?disabled=${running || nothingChosen()}
        @click=${() => run()}
      >
        Run
      </button>
      <button id="cancel" ?disabled=${!running && !state.listing} @click=${onFirstClick(cancel)}>
        Cancel
      </button>
      <p id="status" role="status">${status()}</p>
      ${settings()}
    </div>
    ${progressBar()} ${matchMedia(PHONE).matches ? foldedFacts() : facts()}
    ${state.catalogue ? picker(state.catalogue.entries) : listAgain()}
  </section>`;
}
