// One benchmark's ratio over the commits, with a line for each target.

import * as Plot from '@observablehq/plot';
import { colourOf, grid, leftAxis, levelAxis, logScale } from '../charts/plot.js';
import { picture, symbolOf, tickNumber } from '../charts/plot.js';

/** @import {HistoryCurve, HistoryPoint, HistoryView} from '../../portable/history-view.js' */
/** @typedef {HistoryCurve & {series: number}} Curve */

const MARGINS = { marginLeft: 52, marginRight: 32, marginTop: 22, marginBottom: 24 };
/** So that the noise of a flat curve does not fill the picture. */
const ALWAYS_SHOWN = [0.99, 1.01];
const LABEL_PIXELS = 170;
const LABEL_CHARACTERS = 24;

/** @param {{comparison?: number}} item */
export const addressOf = ({ comparison }) =>
  comparison === undefined ? null : `#comparison-${comparison}`;

/** @param {Curve} curve @param {HistoryView['commits']} commits */
function curveMarks({ target, points, series }, commits) {
  const colour = colourOf(series);
  /** @param {HistoryPoint} point */
  const title = ({ commit, ratio, reason }) =>
    `${commits[commit].hash.slice(0, 12)} ${commits[commit].subject}\n` +
    `${target}: ${reason ?? `${ratio?.toFixed(3)}x`}`;
  const known = points.filter(({ basis }) => basis === 'measured' || basis === 'same_build');
  const dot = { x: 'commit', y: 'ratio' };
  const area = { x: 'commit', y1: 'ratio_low', y2: 'ratio_high' };
  return [
    Plot.areaY(points, { ...area, fill: colour, fillOpacity: 0.14 }),
    Plot.line(points, { ...dot, stroke: colour, strokeWidth: 1.5 }),
    Plot.dot(known, {
      ...dot,
      r: 3,
      fill: colour,
      symbol: symbolOf(series),
      // A larger place to click.
      stroke: 'transparent',
      strokeWidth: 8,
      href: addressOf,
      title,
    }),
    Plot.dot(
      points.filter(({ basis }) => basis === 'gap'),
      { x: 'commit', frameAnchor: 'bottom', dy: -6, symbol: 'times', stroke: 'var(--bad)', title },
    ),
  ];
}

/**
 * A subject stands by its step where there is room. The list below the chart has them all.
 * @param {Curve[]} curves
 * @param {HistoryView['commits']} commits
 * @param {number} length in pixels
 */
function findingMarks(curves, commits, length) {
  const findings = curves.flatMap((curve) => curve.findings);
  const steps = findings.filter(({ finding }) => finding === 'step');
  const room = (LABEL_PIXELS / length) * commits.length;
  /** @type {typeof steps} */
  const labelled = [];
  for (const step of steps) {
    if (labelled.every((other) => Math.abs(other.new_commit - step.new_commit) > room))
      labelled.push(step);
  }
  const text = (/** @type {(typeof steps)[number]} */ { new_commit }) => {
    const letters = [...commits[new_commit].subject];
    const end = letters.length > LABEL_CHARACTERS ? '…' : '';
    return letters.slice(0, LABEL_CHARACTERS).join('') + end;
  };
  // Towards the ends a label moves inwards.
  const labels = labelled.map((step) => {
    const at = step.new_commit;
    const textAnchor = at < room / 2 ? 'start' : commits.length - at < room / 2 ? 'end' : 'middle';
    const look = { frameAnchor: /** @type {const} */ ('top'), dy: -16, fill: 'var(--ink)' };
    return Plot.text([step], { x: 'new_commit', text, textAnchor, href: addressOf, ...look });
  });
  return [
    Plot.rectX(
      findings.filter(({ finding }) => finding === 'drift'),
      { x1: 'old_commit', x2: 'new_commit', fill: 'var(--caution-wash)', fillOpacity: 0.6 },
    ),
    Plot.ruleX(steps, { x: 'new_commit', stroke: 'var(--quiet)', strokeDasharray: '3 3' }),
    ...labels,
  ];
}

/**
 * @param {Curve[]} curves
 * @param {HistoryView['commits']} commits
 * @param {number} width
 */
export function historyChart(curves, commits, width) {
  const ratios = curves.flatMap(({ points }) => points.flatMap(({ ratio }) => ratio ?? []));
  const y = logScale([...ratios, ...ALWAYS_SHOWN], 6, (tick) => `${tickNumber(tick)}x`);
  const x = { domain: [0, Math.max(commits.length - 1, 1)] };
  const length = width - MARGINS.marginLeft - MARGINS.marginRight;
  const count = Math.min(Math.max(Math.floor(length / 110), 1), commits.length - 1);
  const ticks = Array.from({ length: count + 1 }, (_, index) =>
    Math.round((index * (commits.length - 1)) / Math.max(count, 1)),
  );
  const tickFormat = (/** @type {number} */ at) => commits[at].hash.slice(0, 7);
  const chart = picture(`Time of ${curves[0].benchmark} over the commits`, {
    width,
    height: 240,
    ...MARGINS,
    x,
    y: { ...y, clamp: true },
    marks: [
      ...findingMarks(curves, commits, length),
      grid(y.ticks, 'y'),
      leftAxis(y),
      levelAxis({ ...x, ticks, tickFormat }, length),
      ...curves.flatMap((curve) => curveMarks(curve, commits)),
    ],
  });
  // A picture has no parts to a screen reader or a keyboard. The list below it has links for those.
  for (const link of chart.querySelectorAll('a')) link.setAttribute('tabindex', '-1');
  chart.setAttribute('aria-hidden', 'true');
  return chart;
}
