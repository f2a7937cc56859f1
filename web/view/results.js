// The sections that show results.

import { html, nothing } from 'lit-html';
import { guard } from 'lit-html/directives/guard.js';
import { overviewCharts } from '../charts/overview.js';
import { parameterScale, sweepChart } from '../charts/sweep.js';
import { download, setOptions } from '../page/results.js';
import { state, update } from '../page/state.js';
import { complexities, complexitiesOf } from './complexity.js';
import { explanations } from './explanation.js';
import { counted, matcher, menu, searchBox } from './fields.js';
import { focusOn } from './focus.js';
import { footprints } from './footprints.js';
import { jumps } from './jumps.js';
import { legend } from './legend.js';
import { overviewOf } from './overview.js';
import { hasRemarks, headlines, remarks, targets } from './remarks.js';
import { arrange, table } from './table.js';

/** @import {View} from '../../portable/view.js' */

/** The padding of a card, on both sides together, at its widest. */
const CARD_PADDING = 42;
const SWEEPS_AT_FIRST = 6;
/** A chart cannot break between pages, and must leave room for its heading and legend. */
const PAPER_HEIGHT = 760;

/** @param {View} view */
function toolbar(view) {
  const baseline = {
    id: 'baseline',
    label: 'Baseline',
    value: view.targets[view.baseline]?.name,
    disabled: state.phase === 'running',
  };
  return html`<div class="toolbar">
    ${searchBox({ id: 'filter', label: 'Filter rows', value: state.filter }, (filter) =>
      update({ filter }),
    )}
    ${
      view.targets.length > 1 && !view.comparison && !view.relative_to
        ? menu(
            baseline,
            view.targets.map(({ name }) => [name]),
            (name) => setOptions({ baseline: name }),
          )
        : nothing
    }
    <span class="field downloads" role="group" aria-labelledby="download-title">
      <span id="download-title">Download</span>
      <button id="download-json" @click=${() => download('json')}>Results</button>
      <button id="download-csv" @click=${() => download('csv')}>CSV</button>
      <button id="download-md" @click=${() => download('md')}>Markdown</button>
    </span>
  </div>`;
}

/** @param {View} view */
function summary({ benchmarks, targets, comparison, created, interrupted }) {
  const where = targets.some(({ build }) => build)
    ? `in ${counted(targets.length, 'column')}`
    : `on ${counted(targets.length, 'target')}`;
  const size = `${counted(benchmarks.length, 'benchmark')} ${where}`;
  const when = created.replace('T', ' ').replace(/:\d\dZ$/, ' UTC');
  const cut = interrupted && state.phase !== 'running' ? 'interrupted' : '';
  return [comparison?.tally ?? size, when, cut].filter(Boolean).join(' · ');
}

/** @param {ReturnType<typeof overviewOf>} overview @param {number} width */
function overview({ title, caption, series, chart }, width) {
  if (chart.points.length === 0) return nothing;
  const height = state.printing ? PAPER_HEIGHT : Infinity;
  return html`<section class="card" id="overview" aria-labelledby="overview-title">
    <div class="heading"><h2 id="overview-title">${title}</h2></div>
    <p class="quiet">${caption}</p>
    ${overviewCharts(chart, title, { width, height }).map(
      ({ axis, rows }) =>
        html`<figure>
          <div class="key">${legend(series)}${axis}</div>
          ${rows}
        </figure>`,
    )}
  </section>`;
}

/** @param {import('../../portable/view.js').Sweep} sweep */
const isSymlog = ({ parameters }) => parameterScale(parameters).type === 'symlog';

/** Those that pass the filter and have a line to draw. @param {View} view */
function sweepsOf(view) {
  const matches = matcher(state.filter);
  return view.sweeps.filter(
    ({ benchmarks, series }) =>
      benchmarks.some((row) => matches(view.benchmarks[row].name)) &&
      series.some(({ time_ns }) => time_ns.filter(Boolean).length > 1),
  );
}

/** Of each of so many charts, side by side. @param {number} count @param {number} width */
function chartWidth(count, width) {
  const columns = Math.max(Math.min(Math.floor(width / 340), count), 1);
  return Math.min(width / columns - 16, 640);
}

/** @param {View} view @param {View['sweeps']} all @param {number} width */
function sweeps(view, all, width) {
  if (all.length === 0) return nothing;
  const shown = state.allSweeps || state.printing ? all : all.slice(0, SWEEPS_AT_FIRST);
  const each = chartWidth(all.length, width);
  const targets = legend(view.targets.map(({ name }, series) => ({ name, series })));
  const showAll = () => {
    update({ allSweeps: true });
    focusOn('#sweeps figure', shown.length);
  };
  return html`<section class="card" id="sweeps" aria-labelledby="sweeps-title">
    <div class="heading"><h2 id="sweeps-title">Sweeps</h2></div>
    <p class="quiet">
      The time per iteration over the parameter marked *, both on log scales.
      ${shown.some(isSymlog) ? 'A symlog scale is linear near 0.' : nothing}
    </p>
    <div class="key on-screen">${targets}</div>
    <div class="charts">
      ${shown.map(
        (sweep) =>
          html`<figure tabindex="-1" style="width: ${each}px">
            <figcaption>
              <code>${sweep.pattern}</code>
              ${isSymlog(sweep) ? html`<span class="quiet">(parameter on a symlog scale)</span>` : nothing}
            </figcaption>
            ${sweepChart(sweep, each)} ${state.printing ? targets : nothing}
          </figure>`,
      )}
    </div>
    <button ?hidden=${shown === all || shown.length === all.length} @click=${showAll}>
      Show all ${all.length} sweeps
    </button>
  </section>`;
}

/** @param {View} view @param {import('./columns.js').Row[]} rows */
const chartsOf = (view, rows) => ({
  overview: overviewOf(view, rows),
  complexity: complexitiesOf(view, state.filter),
  sweeps: sweepsOf(view),
});

/** @param {View} view @param {ReturnType<typeof chartsOf>} charts */
function sectionLinks(view, charts) {
  return jumps([
    ['verdicts-0', 'Verdicts', state.comparisons.length > 0],
    ['results', 'Table', true],
    ['explanation-0', 'Explanation', view.explanations.length > 0],
    ['overview', 'Chart', charts.overview.chart.points.length > 0],
    ...view.footprints.map(({ id, link }) => /** @type {const} */ ([id, link, true])),
    ['complexity', 'Complexity', charts.complexity.length > 0],
    ['sweeps', 'Sweeps', charts.sweeps.length > 0],
    ['remarks', 'Notes', hasRemarks(view)],
    ['targets', 'Targets', true],
    ['text', 'Text', true],
  ]);
}

/**
 * Of a comparison that is shown beside other results.
 * @param {{name: string, view: View}} comparison
 * @param {number} at
 * @param {number} width
 */
function verdicts({ name, view }, at, width) {
  const id = `verdicts-${at}`;
  return html`<section class="card" id=${id} aria-labelledby="${id}-title">
    <div class="heading">
      <h2 id="${id}-title">Verdicts of ${name}</h2>
      <p class="quiet">${summary(view)}</p>
    </div>
    ${headlines(view)} ${table(arrange(`${id}-table`, view), width)}
  </section>`;
}

/** @param {View} view */
function sections(view) {
  const { phase, filter, sortings, allSweeps, printing } = state;
  const arranged = arrange('table', view);
  const width = Math.max(state.width - CARD_PADDING, 240);
  // Charts cost too much to draw between benchmarks.
  const charts = phase === 'running' ? undefined : chartsOf(view, arranged.rows);
  const pictures = () =>
    charts
      ? [
          explanations(view.explanations, width),
          overview(charts.overview, width),
          footprints(view.footprints, width),
          complexities(charts.complexity, chartWidth(charts.complexity.length, width)),
          sweeps(view, charts.sweeps, width),
        ]
      : nothing;
  return html`
    ${charts ? sectionLinks(view, charts) : nothing}
    ${state.comparisons.map((comparison, at) => verdicts(comparison, at, width))}
    <section class="card" id="results" aria-labelledby="results-title">
      <div class="heading">
        <h2 id="results-title">${view.comparison ? 'Verdicts' : 'Results'}</h2>
        <p class="quiet">${summary(view)}</p>
      </div>
      ${phase === 'running' ? nothing : headlines(view)} ${toolbar(view)} ${table(arranged, width)}
    </section>
    ${guard([view, phase === 'running', filter, sortings, allSweeps, printing, width], pictures)}
    ${phase === 'running' ? nothing : [remarks(view), targets(view)]}
  `;
}

/** @param {View} view */
export function results(view) {
  const { phase, filter, sortings, allRows, allSweeps, expanded, printing, width } = state;
  return guard([view, phase, filter, sortings, allRows, allSweeps, expanded, printing, width], () =>
    sections(view),
  );
}
