// The median over a parameter, a line for each target.

import * as Plot from '@observablehq/plot';
import { axis, colourOf, grid, logScale, picture, symbolOf, tickTime } from './plot.js';

/**
 * Logarithmic like the time, or a linear cost would seem to level off. Symlog has a place for 0
 * and below: it is linear up to about the smallest other parameter.
 * @param {number[]} parameters rising
 * @returns {{type: 'log' | 'symlog', constant?: number, scale: (value: number) => number}}
 */
export function parameterScale(parameters) {
  if (parameters[0] > 0) return { type: 'log', scale: Math.log };
  const constant = Math.min(...parameters.filter(Boolean).map(Math.abs));
  const scale = (/** @type {number} */ value) =>
    Math.sign(value) * Math.log1p(Math.abs(value) / constant);
  return { type: 'symlog', constant, scale };
}

/**
 * @param {import('../../portable/view.js').Sweep} sweep
 * @param {number} width
 */
export function sweepChart({ pattern, parameters, series }, width) {
  const y = logScale(
    series.flatMap(({ median_ns }) => median_ns),
    5,
    tickTime,
  );
  const { scale, ...x } = parameterScale(parameters);
  const span = scale(Number(parameters.at(-1))) - scale(parameters[0]);
  /** @type {number[]} */
  const ticks = [];
  for (const value of parameters) {
    const gap = ((scale(value) - scale(ticks.at(-1) ?? value)) / span) * (width - 90);
    if (ticks.length === 0 || gap > 8 * String(value).length + 8) ticks.push(value);
  }
  const lines = series.flatMap(({ target, median_ns }, at) => {
    const points = parameters.map((parameter, row) => [parameter, median_ns[row] || NaN]);
    const title = (/** @type {number[]} */ [parameter]) => `${target}, * = ${parameter}`;
    return [
      Plot.line(points, { stroke: colourOf(at), strokeWidth: 1.75 }),
      Plot.dot(points, { fill: colourOf(at), symbol: symbolOf(at), r: 3, title }),
    ];
  });
  return picture(`Median time of ${pattern} over its parameter`, {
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
      axis(y, 'left'),
      axis({ ticks, tickFormat: String }, 'bottom'),
      ...lines,
    ],
  });
}
