// What the main chart shows: ratios where there are several targets, else times.

import { counted } from './fields.js';

/** @import {Ratio, View} from '../../portable/view.js' */
/** @import {Chart, Point} from '../charts/overview.js' */
/** @import {Row} from './columns.js' */

/** @typedef {{title: string, caption: string, series: {name: string, series: number}[]}} Words */

const MAX_ROWS = 200;
const KEY = 'Lines are 95% intervals, given enough rounds; hollow marks are unpaired.';

/**
 * @param {Ratio | null} ratio
 * @param {string} about
 * @param {number} series
 * @returns {Point[]}
 */
function ratioPoint(ratio, about, series) {
  if (!ratio?.value) return [];
  const { value, low, high, paired, text, interval_text } = ratio;
  const title = `${about}: ${text} ${interval_text}${paired ? '' : ', unpaired'}`;
  return [{ value, low, high, series, hollow: !paired, title }];
}

/** @param {View} view @returns {Words & {pointsOf: (row: Row) => Point[]}} */
function times({ targets }) {
  return {
    title: 'Time per iteration',
    caption: 'The time, and a line from p5 to p95 of the batches, on a log scale.',
    series: [{ name: targets[0]?.name, series: 0 }],
    pointsOf({ benchmark: { name, cells } }) {
      const { ns, texts } = cells[0]?.figures ?? {};
      if (!ns?.time) return [];
      const title = `${name}: ${texts?.time}`;
      return [{ value: ns.time, low: ns.p5, high: ns.p95, series: 0, hollow: false, title }];
    },
  };
}

/** @param {View} view @returns {Words & {pointsOf: (row: Row) => Point[]}} */
function ratios({ targets, baseline, relative_to }) {
  const others = targets.map(({ name }, series) => ({ name, series }));
  if (!relative_to) others.splice(baseline, 1);
  return {
    title: `Ratio to ${relative_to || targets[baseline].name}`,
    caption: `Further right is slower, on a log scale. ${KEY}`,
    series: others,
    pointsOf: ({ benchmark }) =>
      others.flatMap(({ name, series }) =>
        ratioPoint(benchmark.cells[series].ratio, `${benchmark.name} on ${name}`, series),
      ),
  };
}

/**
 * A mark is that of the new side, as in an opened row.
 * @param {View} view
 * @param {import('../../portable/view.js').Comparison} comparison
 * @returns {Words & {pointsOf: (row: Row) => Point[]}}
 */
function changes({ targets }, { verdicts }) {
  const columns = [...new Set(verdicts.map(({ new_column }) => new_column))].sort((a, b) => a - b);
  return {
    title: 'New over old',
    caption: `Further right is slower, on a log scale; the band is the margin. ${KEY}`,
    series: columns.map((series) => ({ name: targets[series].name, series })),
    pointsOf: ({ verdict }) =>
      verdict
        ? ratioPoint(verdict.ratio, `${verdict.benchmark} on ${verdict.target}`, verdict.new_column)
        : [],
  };
}

/**
 * @param {View} view
 * @param {Row[]} rows in the table's order
 * @returns {Words & {chart: Chart}}
 */
export function overviewOf(view, rows) {
  const { comparison, targets } = view;
  const ofRatios = targets.length > 1 || view.relative_to !== '';
  const { pointsOf, ...words } = comparison
    ? changes(view, comparison)
    : (ofRatios ? ratios : times)(view);
  /** @type {Map<string, Point[]>} */
  const byName = new Map();
  for (const row of rows) {
    const points = [...(byName.get(row.benchmark.name) ?? []), ...pointsOf(row)];
    if (points.length > 0) byName.set(row.benchmark.name, points);
  }
  const leftOut = new Set(rows.map(({ benchmark }) => benchmark.name)).size - byName.size;
  if (leftOut > 0) {
    words.caption += ` Left out: ${counted(leftOut, 'benchmark')} with no ${ofRatios ? 'ratio' : 'time'}.`;
  }
  if (byName.size > MAX_ROWS) {
    words.caption += ` These are the first ${MAX_ROWS} of ${byName.size}; filter or sort the table for others.`;
  }
  const chart = {
    names: [...byName.keys()].slice(0, MAX_ROWS),
    points: [...byName.values()].slice(0, MAX_ROWS),
    series: words.series.map(({ series }) => series),
    ofRatios,
    margin: comparison?.margin ?? null,
  };
  return { ...words, chart };
}
