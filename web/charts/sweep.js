// The time over a parameter, for each target.

import * as Plot from '@observablehq/plot';
import {
  colourOf,
  grid,
  leftAxis,
  levelAxis,
  logScale,
  picture,
  symbolOf,
  tickTime,
} from './plot.js';

/**
 * Logarithmic like the time, or a linear cost would seem to level off. Symlog has a place for 0
 * and below: it is linear up to about the smallest other parameter.
 * @param {number[]} parameters rising
 * @returns {{type: 'log' | 'symlog', constant?: number}}
 */
export function parameterScale(parameters) {
  if (parameters[0] > 0) return { type: 'log' };
  return { type: 'symlog', constant: Math.min(...parameters.filter(Boolean).map(Math.abs)) };
}

/**
 * Times over a parameter, both on log scales.
 * @param {string} label
 * @param {{parameters: number[], times: (number | null)[], marks: Plot.Markish[]}} content
 * @param {number} width
 */
function timesOverParameter(label, { parameters, times, marks }, width) {
  const y = logScale(times, 5, tickTime);
  const x = { ...parameterScale(parameters), domain: [parameters[0], parameters.at(-1)] };
  return picture(label, {
    width,
    height: 200,
    marginLeft: 60,
    marginTop: 10,
    marginBottom: 24,
    marginRight: 24,
    x: { ...x, inset: 6 },
    y,
    marks: [
      grid(y.ticks, 'y'),
      leftAxis(y),
      levelAxis({ ...x, ticks: parameters, tickFormat: String }, width - 96),
      ...marks,
    ],
  });
}

/**
 * @param {import('../../portable/view.js').Sweep} sweep
 * @param {number} width
 */
export function sweepChart({ pattern, parameters, series }, width) {
  const marks = series.flatMap(({ target, time_ns }, at) => {
    const points = parameters.map((parameter, row) => [parameter, time_ns[row] || NaN]);
    const title = (/** @type {number[]} */ [parameter]) => `${target}, * = ${parameter}`;
    return [
      Plot.line(points, { stroke: colourOf(at), strokeWidth: 1.75 }),
      Plot.dot(points, { fill: colourOf(at), symbol: symbolOf(at), r: 3, title }),
    ];
  });
  const times = series.flatMap(({ time_ns }) => time_ns);
  const label = `Time of ${pattern} over its parameter`;
  return timesOverParameter(label, { parameters, times, marks }, width);
}

/**
 * The times as dots, and each target's fitted curve as a line.
 * @param {import('../../portable/view.js').Complexity} complexity
 * @param {number} width
 */
export function complexityChart({ family, series }, width) {
  const marks = series.flatMap(({ target, sizes, time_ns, fitted_ns }, at) => {
    const points = (/** @type {(number | null)[]} */ times) =>
      sizes.map((size, row) => [size, Number(times[row]) > 0 ? Number(times[row]) : NaN]);
    const title = (/** @type {number[]} */ [size]) => `${target}, N = ${size}`;
    return [
      Plot.line(points(fitted_ns), { stroke: colourOf(at), strokeWidth: 1.25 }),
      Plot.dot(points(time_ns), { fill: colourOf(at), symbol: symbolOf(at), r: 3, title }),
    ];
  });
  const parameters = [...new Set(series.flatMap(({ sizes }) => sizes))].sort((a, b) => a - b);
  const times = series.flatMap(({ time_ns, fitted_ns }) => [...time_ns, ...fitted_ns]);
  const label = `Time of ${family} over N, and the fitted curve`;
  return timesOverParameter(label, { parameters, times, marks }, width);
}
