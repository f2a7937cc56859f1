// The three shapes of the table: percentiles of one target, several targets, and verdicts.

import { html, nothing } from 'lit-html';
import { state } from '../page/state.js';
import { swatch } from './legend.js';
import { needTag } from './needs.js';

/** @import {Benchmark, Cell, Ratio, Target, Verdict, View, Warning} from '../../portable/view.js' */

/**
 * @typedef {object} Row
 * @property {string} key
 * @property {Benchmark} benchmark
 * @property {number[]} targets those whose samples belong to it
 * @property {Cell} [gap] stands in for all the columns
 * @property {Verdict} [verdict]
 */

/**
 * @typedef {object} Column
 * @property {string} key
 * @property {unknown} title
 * @property {string} [label] beside each cell, where there is no room for columns; else the key
 * @property {string} [style] classes
 * @property {(row: Row) => number | string | null | undefined} value what it is sorted by
 * @property {(row: Row) => unknown} draw
 */

const PERCENTILES = /** @type {const} */ ([
  'min',
  'p5',
  'p25',
  'median',
  'p75',
  'p95',
  'p99',
  'max',
]);

/**
 * The median is the time, unless there is rare work.
 * @param {boolean} spanned
 * @returns {import('../../portable/view.js').Statistic[]}
 */
export const statisticsOf = (spanned) => (spanned ? ['time', ...PERCENTILES] : [...PERCENTILES]);

/**
 * The warnings that every measured cell has. They stand once above the table, so that a flag in
 * it still tells one cell from another.
 * @param {View} view
 */
export function generalWarnings({ benchmarks, warnings }) {
  const measured = benchmarks.flatMap(({ cells }) => cells).filter(({ figures }) => figures);
  return warnings.filter(({ id }) =>
    measured.every((cell) => cell.warnings.some((warning) => warning.id === id)),
  );
}

/** @typedef {(warnings?: Warning[]) => unknown} Flag */

/** @param {View} view @returns {Flag} */
function flagFor(view) {
  const general = generalWarnings(view).map(({ id }) => id);
  return (warnings = []) => {
    const ids = warnings.map(({ id }) => id).filter((id) => !general.includes(id));
    if (ids.length === 0) return nothing;
    const text = `Warnings: ${ids.join(', ')}`;
    return html`<span class="tag caution" role="img" aria-label=${text} title=${text}>!</span> `;
  };
}

/** @param {Cell} [cell] */
function pauseTag(cell) {
  const text = cell?.figures?.pauses?.text;
  return text
    ? html`<span class="tag" role="img" aria-label="Pauses: ${text}" title=${text}>pauses</span> `
    : nothing;
}

/** @param {Cell} cell @param {Flag} flag */
const marks = (cell, flag) => [pauseTag(cell), flag(cell.warnings)];

/** @param {Cell} cell that has no figures */
export function absence({ status, measured, message }) {
  if (!measured)
    return html`<span class="quiet">${state.phase === 'running' ? '…' : 'not measured'}</span>`;
  return html`<span class="absence"><span class="tag ${status}">${status}</span> ${message}</span>`;
}

/**
 * For the table, where the reasons for skips would swamp the figures. An opened row has them.
 * @param {Cell} cell that has no figures
 * @param {Target} target
 */
export function briefAbsence(cell, { environment }) {
  if (!cell.measured || cell.status !== 'skipped') return absence(cell);
  return html`<span class="absence">
    <span class="tag skipped" title=${cell.message}>skipped</span>
    ${needTag(cell, environment.engine)}
  </span>`;
}

/** @param {Ratio | null | undefined} ratio */
function ratioText(ratio) {
  if (!ratio) return nothing;
  const mark = ratio.paired ? nothing : html`<abbr title="unpaired">~</abbr>`;
  return html`<span class="ratio">${mark}${ratio.text}</span>
    <span class="quiet">${ratio.interval_text}</span>`;
}

/** @param {View} view @param {Flag} flag @returns {Column[]} */
function percentileColumns({ benchmarks }, flag) {
  const figuresOf = (/** @type {Row} */ row) => row.benchmark.cells[0]?.figures;
  const keys = statisticsOf(benchmarks.some(({ cells }) => cells[0]?.figures?.spanned));
  const main = keys.includes('time') ? 'time' : 'median';
  /** @type {Column[]} */
  const columns = keys.map((key) => ({
    key,
    title: key,
    style: key === main ? 'number strong' : 'number minor',
    value: (row) => figuresOf(row)?.ns[key],
    draw: (row) => [
      key === main ? marks(row.benchmark.cells[0], flag) : nothing,
      figuresOf(row)?.texts[key],
    ],
  }));
  if (benchmarks.some(({ cells }) => cells[0]?.figures?.texts.throughput)) {
    columns.push({
      key: 'throughput',
      title: 'throughput',
      style: 'number minor',
      value: (row) => figuresOf(row)?.bytes_per_second ?? figuresOf(row)?.items_per_second,
      draw: (row) =>
        figuresOf(row)
          ?.texts.throughput.split(', ')
          .map((rate) => html`<div class="rate">${rate}</div>`),
    });
  }
  return columns;
}

/** A heading may wrap between a target and its build. @param {string} name */
const breakable = (name) =>
  (name.match(/[^/]*\/|[^/]+/g) ?? []).map((part) => html`${part}<wbr />`);

/** @param {View} view @param {Flag} flag @returns {Column[]} */
function targetColumns({ targets, baseline, relative_to }, flag) {
  return targets.map(({ name }, at) => ({
    key: `target ${name}`,
    label: name,
    title: html`${swatch(at)}${breakable(name)}`,
    style: 'number',
    value: ({ benchmark: { cells } }) =>
      at === baseline && !relative_to ? cells[at].figures?.ns.time : cells[at].ratio?.value,
    draw({ benchmark }) {
      const cell = benchmark.cells[at];
      if (!cell.figures) return briefAbsence(cell, targets[at]);
      return html`<div class="strong">${marks(cell, flag)}${cell.figures.texts.time}</div>
        ${cell.ratio?.rounds === 0 ? nothing : html`<div class="aside">${ratioText(cell.ratio)}</div>`}`;
    },
  }));
}

/** @param {Verdict} verdict a skipped one @param {Benchmark} benchmark @param {Target[]} targets */
function needOf({ old_column, new_column }, { cells }, targets) {
  const column = cells[new_column].status === 'skipped' ? new_column : old_column;
  return needTag(cells[column], targets[column].environment.engine);
}

/** @param {View} view @param {Flag} flag @returns {Column[]} */
const verdictColumns = ({ targets }, flag) => [
  {
    key: 'target',
    title: 'target',
    value: ({ verdict }) => verdict?.target,
    draw: ({ verdict }) => verdict?.target,
  },
  {
    key: 'verdict',
    title: 'verdict',
    value: ({ verdict }) => verdict?.verdict,
    draw: ({ verdict, benchmark }) =>
      html`<span class="tag ${verdict?.verdict}">${verdict?.verdict}</span>
        ${flag(verdict?.warnings)}
        <div class="absence">
          ${verdict?.verdict === 'skipped' ? needOf(verdict, benchmark, targets) : verdict?.message}
        </div>`,
  },
  .../** @type {const} */ (['old', 'new']).map((side) => ({
    key: side,
    title: side,
    style: 'number',
    value: (/** @type {Row} */ { verdict }) => verdict?.[`${side}_ns`],
    draw: (/** @type {Row} */ { verdict, benchmark }) =>
      verdict && [pauseTag(benchmark.cells[verdict[`${side}_column`]]), verdict[`${side}_text`]],
  })),
  {
    key: 'change',
    title: 'change',
    style: 'number',
    value: ({ verdict }) => verdict?.ratio?.value,
    draw: ({ verdict }) =>
      html`<div class="strong">${verdict?.change_text}</div>
        <div class="aside">${ratioText(verdict?.ratio)}</div>`,
  },
];

/**
 * @param {View} view
 * @returns {{columns: Column[], rows: Row[]}} the columns after the benchmark's name
 */
export function tabulate(view) {
  const { comparison, benchmarks, targets } = view;
  const flag = flagFor(view);
  if (comparison) {
    const rows = comparison.verdicts.map((verdict) => ({
      key: `${verdict.new_column} ${verdict.benchmark}`,
      benchmark: benchmarks[verdict.row],
      targets: [verdict.old_column, verdict.new_column],
      verdict,
    }));
    return { columns: verdictColumns(view, flag), rows };
  }
  const alone = targets.length === 1 && !view.relative_to;
  const rows = benchmarks.map((benchmark) => ({
    key: ` ${benchmark.name}`,
    benchmark,
    targets: [...targets.keys()],
    gap: alone && !benchmark.cells[0].figures ? benchmark.cells[0] : undefined,
  }));
  return { columns: alone ? percentileColumns(view, flag) : targetColumns(view, flag), rows };
}
