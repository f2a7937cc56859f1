// The samples of one benchmark on one target.

import * as Plot from '@observablehq/plot';
import {
  colourOf,
  grid,
  leftAxis,
  levelAxis,
  linearScale,
  logScale,
  picture,
  tickTime,
} from './plot.js';

const FRAME = { height: 170, marginTop: 10, marginBottom: 24, marginRight: 24 };
const COUNTS_WIDTH = 36;

/** `span` holds the times that the scale must have room for.
 * @typedef {{series: number, span: number[], width: number}} Setting */

/**
 * @param {import('../../portable/view.js').Histogram} histogram
 * @param {number} median
 * @param {Setting} setting
 */
export function histogramChart({ edges_ns, edge_texts, counts }, median, { series, span, width }) {
  const bins = counts.map((count, at) => ({
    count,
    from: edges_ns[at],
    to: edges_ns[at + 1],
    title: `${edge_texts[at]} to ${edge_texts[at + 1]}: ${count}`,
  }));
  const x = (span.includes(0) ? linearScale : logScale)(span, width / 80, tickTime);
  // Equal samples make one bin of no width, which would not be drawn.
  const widening = edges_ns[0] === edges_ns.at(-1) ? 8 : 0;
  const most = Math.max(...counts, 1);
  return picture('Distribution of the samples', {
    ...FRAME,
    width,
    marginLeft: COUNTS_WIDTH,
    x,
    y: { domain: [0, most], ticks: Math.min(most, 4), tickFormat: 'd', tickSize: 0, label: null },
    marks: [
      levelAxis(x, width - COUNTS_WIDTH - FRAME.marginRight),
      Plot.ruleY([0], { stroke: 'var(--line)' }),
      // The stroke keeps a narrow bin visible.
      Plot.rectY(
        bins.filter(({ count }) => count > 0),
        {
          x1: 'from',
          x2: 'to',
          y2: 'count',
          y1: 0,
          insetLeft: -widening,
          insetRight: -widening,
          fill: colourOf(series),
          fillOpacity: 0.55,
          stroke: colourOf(series),
          title: 'title',
        },
      ),
      Plot.ruleX([median], { stroke: 'var(--ink)', strokeDasharray: '3 3' }),
    ],
  });
}

/** A call this far beyond the usual samples would flatten them. */
const OUTLYING = 2;

/**
 * The times that a timeline's scale has room for: all but outliers, and rare work is none.
 * @param {Pick<import('../../portable/view.js').Figures, 'ns' | 'spanned' | 'timeline'>} figures
 */
export function timelineSpan({ ns: { p5, p95, max }, spanned, timeline }) {
  const [least, most] = [p5 / OUTLYING, (spanned ? max : p95) * OUTLYING];
  const usual = timeline.ns.filter((ns) => ns > 0 && ns >= least && ns <= most);
  return usual.length > 0 ? usual : timeline.ns;
}

/**
 * Whether a time is above a timeline's scale (1), on it (0) or below it (-1).
 * @param {number[]} span
 */
export function sideOf(span) {
  const [least, most] = logScale(span, 0, tickTime).domain;
  return (/** @type {number} */ ns) => Number(ns > most) - Number(ns < least);
}

/**
 * A call that is off the scale is an arrowhead on its edge.
 * @param {import('../../portable/view.js').Timeline} timeline
 * @param {Setting} setting
 */
export function timelineChart({ position, ns, round, warmup, hidden }, { series, span, width }) {
  const y = logScale(span, 5, tickTime);
  const all = [...position.keys()];
  const sides = ns.map(sideOf(span));
  const within = all.filter((at) => sides[at] === 0);
  const place = {
    x: (/** @type {number} */ at) => position[at] + 1,
    y: (/** @type {number} */ at) => Math.min(Math.max(ns[at], y.domain[0]), y.domain[1]),
  };
  const colour = (/** @type {number} */ at) =>
    warmup[at] ? 'var(--quiet)' : hidden[at] ? 'var(--bad)' : colourOf(series);
  const roundStarts = all.filter((at) => at > 0 && round[at] !== round[at - 1]);
  return picture('Warm-up calls and samples in the order taken', {
    ...FRAME,
    width,
    marginLeft: 60,
    x: {
      ticks: Math.min(all.length, width / 90),
      tickFormat: 'd',
      tickSize: 0,
      label: null,
      inset: 6,
    },
    y,
    marks: [
      grid(y.ticks, 'y'),
      leftAxis(y),
      grid(
        roundStarts.map((at) => position[at] + 0.5),
        'x',
      ),
      Plot.dot(
        within.filter((at) => warmup[at]),
        { ...place, r: 2.5, stroke: 'var(--quiet)', strokeWidth: 1, className: 'warm-up' },
      ),
      Plot.dot(
        within.filter((at) => !warmup[at] && !hidden[at]),
        { ...place, r: 2.5, fill: colourOf(series) },
      ),
      Plot.dot(
        within.filter((at) => !warmup[at] && hidden[at]),
        { ...place, r: 3.5, symbol: 'times', stroke: 'var(--bad)' },
      ),
      Plot.dot(
        all.filter((at) => sides[at] !== 0),
        {
          ...place,
          r: 3.5,
          symbol: 'triangle',
          rotate: (at) => (sides[at] > 0 ? 0 : 180),
          fill: colour,
        },
      ),
    ],
  });
}
