// One benchmark's samples and figures, target by target.

import { html, nothing } from 'lit-html';
import { tickTime } from '../charts/plot.js';
import { histogramChart, sideOf, timelineChart, timelineSpan } from '../charts/samples.js';
import { state } from '../page/state.js';
import { absence, statisticsOf } from './columns.js';
import { swatch } from './legend.js';

/** @import {Cell, Figures, View} from '../../portable/view.js' */

/** @param {Figures} figures @param {string} label */
function figureList({ texts, spanned, rounds, samples, checksum, readings }, label) {
  const pairs = [
    ...statisticsOf(spanned).map((name) => [name, texts[name]]),
    ['mean', texts.mean],
    ['CPU time', texts.cpu],
    ['first iteration', texts.first_iteration],
    ['cold call', texts.cold],
    ['throughput', texts.throughput],
    ['rounds', String(rounds)],
    ['samples', String(samples)],
    ['label', label],
    ['checksum', checksum],
    ...readings.map(({ name, text, reason }) => [name, reason ? `${text}: ${reason}` : text]),
  ];
  return html`<dl class="pairs">
    ${pairs
      .filter(([, text]) => text)
      .map(
        ([name, text]) =>
          html`<div>
            <dt>${name}</dt>
            <dd>${text}</dd>
          </div>`,
      )}
  </dl>`;
}

/** @param {import('../../portable/view.js').Timeline} timeline @param {number[]} span */
function timelineCaption({ calls, position, ns, warmup, hidden }, span) {
  const sides = ns.map(sideOf(span));
  const slowest = tickTime(Number(Math.max(...ns).toPrecision(3)));
  return [
    'In the order taken',
    position.length < calls && `${position.length} of ${calls} calls, evenly spaced`,
    warmup.includes(true) && 'grey rings are warm-up',
    hidden.includes(true) && 'crosses were taken in a hidden tab',
    sides.some(Boolean) &&
      `triangles are off the scale${sides.includes(1) ? `, up to ${slowest}` : ''}`,
  ]
    .filter(Boolean)
    .join('; ');
}

/** Beside a column that is slower by more than this, a distribution would be one thin line. */
const MOST_ON_ONE_SCALE = 4;

/**
 * The columns whose charts have one scale, so that a difference between them shows.
 * @param {import('./columns.js').Row} row
 * @returns {Figures[] | null} null if they are too far apart, which old and new never are
 */
function onOneScale({ benchmark, targets, verdict }) {
  const all = targets.flatMap((at) => benchmark.cells[at].figures ?? []);
  const medians = all.map(({ ns }) => ns.median);
  return verdict || Math.max(...medians) <= MOST_ON_ONE_SCALE * Math.min(...medians) ? all : null;
}

/** @param {Figures} figures @param {Figures[]} peers @param {number} series @param {number} width */
function charts(figures, peers, series, width) {
  const { histogram, timeline, ns } = figures;
  const all = [figures, ...peers];
  const edges = all.flatMap((each) => each.histogram.edges_ns);
  const times = all.flatMap(timelineSpan);
  const stacked = width < 640;
  const left = stacked ? width : Math.round(width * 0.38);
  const right = stacked ? width : width - left - 16;
  return html`<div class="charts">
    <figure style="width: ${left}px">
      <figcaption>Distribution, with the median</figcaption>
      ${histogramChart(histogram, ns.median, { series, span: edges, width: left })}
    </figure>
    <figure style="width: ${right}px">
      <figcaption>${timelineCaption(timeline, times)}</figcaption>
      ${timelineChart(timeline, { series, span: times, width: right })}
    </figure>
  </div>`;
}

/** @param {Cell} cell @param {Figures[]} peers @param {number} series @param {number} width */
function body(cell, peers, series, width) {
  const { figures, label, warnings } = cell;
  if (!figures) return html`<p>${absence(cell)}</p>`;
  return [
    figureList(figures, label),
    figures.pauses ? html`<p class="remark">Rare work: ${figures.pauses.text}.</p>` : nothing,
    state.phase === 'running' ? nothing : charts(figures, peers, series, width),
    warnings.map(({ message, remedy }) => html`<p class="remark">${message} ${remedy}</p>`),
  ];
}

/**
 * @param {View} view
 * @param {import('./columns.js').Row} row
 * @param {number} width
 */
export function detail(view, row, width) {
  const { benchmark, targets, verdict } = row;
  const peers = onOneScale(row);
  const notes = [
    verdict?.rounds_text,
    !peers && 'These times are far apart, so each chart has a scale of its own.',
  ].filter(Boolean);
  return html`<div class="detail">
    ${notes.map((note) => html`<p class="quiet">${note}</p>`)}
    ${targets.map(
      (at) =>
        html`<h3>${swatch(at)}${view.targets[at].name}</h3>
          ${body(benchmark.cells[at], peers ?? [], at, width - 24)}`,
    )}
  </div>`;
}
