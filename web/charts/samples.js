// The samples of one benchmark on one target.

import * as Plot from '@observablehq/plot';
import { axis, colourOf, grid, logScale, picture, tickTime } from './plot.js';

const FRAME = { height: 170, marginTop: 10, marginBottom: 24, marginRight: 24 };

/**
 * @param {import('../../portable/view.js').Histogram} histogram
 * @param {number} median
 * @param {number} series
 * @param {number} width
 */
export function histogramChart({ edges_ns, edge_texts, counts }, median, series, width) {
  const bins = counts.map((count, at) => ({
    count,
    from: edges_ns[at],
    to: edges_ns[at + 1],
    title: `${edge_texts[at]} to ${edge_texts[at + 1]}: ${count}`,
  }));
  const linear = { ticks: 4, tickFormat: tickTime, tickSize: 0, label: null };
  const log = edges_ns[0] > 0 ? logScale(edges_ns, width / 80, tickTime) : null;
  // Equal samples make one bin of no width, which would not be drawn.
  const widening = edges_ns[0] === edges_ns.at(-1) ? 8 : 0;
  const most = Math.max(...counts, 1);
  return picture('Distribution of the samples', {
    ...FRAME,
    width,
    marginLeft: 36,
    x: log ?? linear,
    y: { domain: [0, most], ticks: Math.min(most, 4), tickFormat: 'd', tickSize: 0, label: null },
    marks: [
      log && axis(log, 'bottom'),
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

/**
 * A call that took no tick of the clock sits on the lower edge.
 * @param {import('../../portable/view.js').Timeline} timeline
 * @param {number} series
 * @param {number} width
 */
export function timelineChart({ position, ns, round, warmup, hidden }, series, width) {
  const y = logScale(ns, 5, tickTime);
  const all = [...position.keys()];
  const place = {
    x: (/** @type {number} */ at) => position[at] + 1,
    y: (/** @type {number} */ at) => Math.max(ns[at], y.domain[0]),
  };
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
      axis(y, 'left'),
      grid(
        roundStarts.map((at) => position[at] + 0.5),
        'x',
      ),
      Plot.dot(
        all.filter((at) => warmup[at]),
        { ...place, r: 2.5, stroke: 'var(--quiet)', strokeWidth: 1, className: 'warm-up' },
      ),
      Plot.dot(
        all.filter((at) => !warmup[at] && !hidden[at]),
        { ...place, r: 2.5, fill: colourOf(series) },
      ),
      Plot.dot(
        all.filter((at) => !warmup[at] && hidden[at]),
        { ...place, r: 3.5, symbol: 'times', stroke: 'var(--bad)' },
      ),
    ],
  });
}
