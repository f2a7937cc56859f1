// A row for each benchmark, a mark and its interval for each target, on a log scale.

import * as Plot from '@observablehq/plot';
import { shortLabels } from './labels.js';
import {
  colourOf,
  grid,
  levelAxis,
  logScale,
  picture,
  symbolOf,
  tickNumber,
  tickTime,
} from './plot.js';

/**
 * @typedef {object} Point
 * @property {number} value
 * @property {number | null} low
 * @property {number | null} high
 * @property {number} series
 * @property {boolean} hollow
 * @property {string} title
 */

/**
 * @typedef {object} Chart
 * @property {string[]} names
 * @property {Point[][]} points for each name
 * @property {number[]} series
 * @property {boolean} ofRatios otherwise of nanoseconds
 * @property {number | null} margin
 */

const AXIS_HEIGHT = 24;
const CHARACTER_WIDTH = 7.3;
const MARGIN_RIGHT = 20;

/**
 * What all the parts of a chart share.
 * @param {Chart} chart
 * @param {number} width
 */
function frameOf({ names, points, series, ofRatios, margin }, width) {
  const longest = Math.max(...names.map(({ length }) => length));
  const room = Math.min(longest, Math.floor((width * 0.45) / CHARACTER_WIDTH), 44);
  const marginLeft = room * CHARACTER_WIDTH + 14;
  const band = margin === null ? [] : [Math.max(1 - margin, 0.01), 1 + margin];
  const x = logScale(
    [
      ...points.flat().flatMap(({ value, low, high }) => [value, low, high]),
      ofRatios ? 1 : null,
      ...band,
    ],
    (width - marginLeft) / 64,
    ofRatios ? (tick) => `${tickNumber(tick)}×` : tickTime,
  );
  const rowHeight = Math.max(24, 9 * (series.length + 1));
  return { width, marginLeft, band, x, rowHeight, labels: shortLabels(names, room) };
}

/** A picture of its own, so that it can stay in view. @param {ReturnType<typeof frameOf>} frame */
function topAxis({ width, marginLeft, x }) {
  return picture('Scale', {
    width,
    height: AXIS_HEIGHT,
    marginLeft,
    marginTop: AXIS_HEIGHT,
    marginBottom: 0,
    marginRight: MARGIN_RIGHT,
    x,
    marks: [levelAxis(x, width - marginLeft - MARGIN_RIGHT, 'top')],
  });
}

/**
 * @param {Chart} chart
 * @param {string} label
 * @param {ReturnType<typeof frameOf>} frame
 */
function part({ names, points, series, ofRatios, margin }, label, frame) {
  const { width, marginLeft, band, x, rowHeight, labels } = frame;
  const marks = points.flatMap((row, at) =>
    row.map((point) => ({
      ...point,
      y: at + (series.indexOf(point.series) + 1) / (series.length + 1),
    })),
  );
  const length = width - marginLeft - MARGIN_RIGHT;
  const colour = (/** @type {Point} */ point) => colourOf(point.series);
  return picture(label, {
    width,
    height: names.length * rowHeight + AXIS_HEIGHT,
    marginLeft,
    marginTop: 0,
    marginBottom: AXIS_HEIGHT,
    marginRight: MARGIN_RIGHT,
    x,
    y: { domain: [names.length, 0], axis: null },
    marks: [
      Plot.rect(
        [...names.keys()].filter((at) => at % 2 === 0),
        { y1: (at) => at, y2: (at) => at + 1, fill: 'var(--stripe)' },
      ),
      margin === null ? null : Plot.rect([band], { x1: '0', x2: '1', fill: 'var(--band)' }),
      grid(x.ticks, 'x'),
      levelAxis(x, length),
      ofRatios ? Plot.ruleX([1], { stroke: 'var(--quiet)' }) : null,
      Plot.text(names, {
        y: (_, at) => at + 0.5,
        text: labels,
        title: (name) => name,
        frameAnchor: 'left',
        textAnchor: 'end',
        dx: -10,
        fill: 'var(--ink)',
        fontFamily: 'var(--mono)',
      }),
      Plot.ruleY(
        marks.filter(({ low }) => low !== null),
        {
          y: 'y',
          x1: ({ low }) => Math.max(low, x.domain[0]),
          x2: 'high',
          stroke: colour,
          strokeWidth: 2,
          strokeLinecap: 'round',
        },
      ),
      Plot.dot(marks, {
        x: 'value',
        y: 'y',
        r: 3.5,
        symbol: (/** @type {Point} */ point) => symbolOf(point.series),
        stroke: colour,
        fill: (point) => (point.hollow ? 'var(--card)' : colour(point)),
        title: 'title',
      }),
    ],
  });
}

/**
 * @param {Chart} chart
 * @param {string} label
 * @param {{width: number, height: number}} most a higher chart comes in parts, on one scale
 */
export function overviewCharts(chart, label, { width, height }) {
  const frame = frameOf(chart, width);
  const rows = Math.max(Math.floor((height - 2 * AXIS_HEIGHT) / frame.rowHeight), 1);
  const parts = [];
  for (let from = 0; from < chart.names.length; from += rows) {
    const cut = /** @template T @param {T[]} all */ (all) => all.slice(from, from + rows);
    const some = { ...chart, names: cut(chart.names), points: cut(chart.points) };
    const labels = cut(frame.labels);
    parts.push({ axis: topAxis(frame), rows: part(some, label, { ...frame, labels }) });
  }
  return parts;
}
