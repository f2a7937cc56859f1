// What the charts share. Colours are CSS variables, so a change of theme needs no redraw.

import * as Plot from '@observablehq/plot';
import { evenTicks, legibleTicks, logTicks } from './ticks.js';

const COLOURS = 8;
const SYMBOLS = /** @type {const} */ (['circle', 'square', 'diamond', 'triangle']);
const UNITS = /** @type {const} */ ([
  [1e9, 's'],
  [1e6, 'ms'],
  [1e3, 'us'],
]);

/** @param {number} series a target's position */
export const colourOf = (series) => `var(--series-${series % COLOURS})`;

/** A colour that comes round again gets another symbol. @param {number} series */
export const symbolOf = (series) =>
  SYMBOLS[(series + Math.floor(series / COLOURS)) % SYMBOLS.length];

/** @param {number} value */
export const tickNumber = (value) => String(Number(value.toPrecision(6)));

/** @param {number} ns */
export function tickTime(ns) {
  const [size, unit] = UNITS.find(([least]) => ns >= least) ?? [1, 'ns'];
  return `${tickNumber(ns / size)} ${unit}`;
}

/**
 * A log scale that holds the positive values, with a little space around them.
 * @param {(number | null)[]} values
 * @param {number} room for so many ticks
 * @param {(tick: number) => string} tickFormat
 */
export function logScale(values, room, tickFormat) {
  const positive = values.filter((value) => value !== null && value > 0).map(Number);
  const [least, most] =
    positive.length > 0 ? [Math.min(...positive), Math.max(...positive)] : [1, 1];
  const space = Math.max((most / least) ** 0.05, 1.02);
  const domain = [Math.max(least / space, 1e-30), Math.min(most * space, 1e30)];
  if (domain[0] >= domain[1]) domain.splice(0, 2, 1e-30, 1e30);
  const ticks = logTicks(domain[0], domain[1], room);
  return { type: /** @type {const} */ ('log'), domain, ticks, tickFormat };
}

/**
 * A linear scale from 0.
 * @param {number[]} values
 * @param {number} room for so many ticks
 * @param {(tick: number) => string} tickFormat
 */
export function linearScale(values, room, tickFormat) {
  const domain = [0, Math.max(...values) || 1];
  const ticks = evenTicks(0, domain[1], Math.max(Math.floor(room), 3));
  return { type: /** @type {const} */ ('linear'), domain, ticks, tickFormat };
}

/** @typedef {Plot.ScaleOptions & {ticks: number[], tickFormat: (tick: number) => string}} Scale */

/** An axis that labels every tick; Plot's own leaves some of a log scale's blank.
 * @param {Scale} scale */
export function leftAxis({ ticks, tickFormat }) {
  return Plot.axisY(ticks, { anchor: 'left', text: tickFormat, tickSize: 0, label: null });
}

/**
 * Labels every tick that there is room for.
 * @param {Scale} scale with its domain
 * @param {number} length in pixels
 * @param {'top' | 'bottom'} [anchor]
 */
export function levelAxis({ ticks, tickFormat, ...scale }, length, anchor = 'bottom') {
  const { apply } = Plot.scale({ x: { ...scale, range: [0, length] } });
  const options = { anchor, text: tickFormat, tickSize: 0, label: null };
  return Plot.axisX(legibleTicks(ticks, apply, tickFormat), options);
}

/**
 * @param {number[]} ticks
 * @param {'x' | 'y'} along
 */
export function grid(ticks, along) {
  return (along === 'x' ? Plot.ruleX : Plot.ruleY)(ticks, { stroke: 'var(--line)' });
}

/**
 * To a screen reader a chart is one picture; the tables hold its figures.
 * @param {string} label
 * @param {Plot.PlotOptions} options
 */
export function picture(label, options) {
  const chart = Plot.plot({ ...options, className: 'chart', ariaLabel: label });
  chart.setAttribute('role', 'img');
  chart.querySelector('style')?.remove();
  for (const group of chart.querySelectorAll('[aria-label]')) group.removeAttribute('aria-label');
  return chart;
}
