// One benchmark's samples and figures, target by target.

import { html, nothing } from 'lit-html';
import { histogramChart, timelineChart } from '../charts/samples.js';
import { state } from '../page/state.js';
import { absence, PERCENTILES } from './columns.js';
import { swatch } from './legend.js';

/** @import {Cell, Figures, View} from '../../portable/view.js' */

/** @param {Figures} figures @param {string} label */
function figureList({ texts, rounds, samples, checksum, counters }, label) {
  const pairs = [
    ...PERCENTILES.map((name) => [name, texts[name]]),
    ['mean', texts.mean],
    ['CPU time', texts.cpu],
    ['first iteration', texts.first_iteration],
    ['cold call', texts.cold],
    ['throughput', texts.throughput],
    ['rounds', String(rounds)],
    ['samples', String(samples)],
    ['label', label],
    ['checksum', checksum],
    ...counters.map(({ name, text, reason }) => [name, reason ? `${text}: ${reason}` : text]),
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

/** @param {import('../../portable/view.js').Timeline} timeline */
function timelineCaption({ calls, position, warmup, hidden }) {
  return [
    'In the order taken',
    position.length < calls && `${position.length} of ${calls} calls, evenly spaced`,
    warmup.includes(true) && 'grey rings are warm-up',
    hidden.includes(true) && 'crosses were taken in a hidden tab',
  ]
    .filter(Boolean)
    .join('; ');
}

/** @param {Figures} figures @param {number} series @param {number} width */
function charts({ histogram, timeline, ns }, series, width) {
  const stacked = width < 640;
  const left = stacked ? width : Math.round(width * 0.38);
  return html`<div class="charts">
    <figure style="width: ${left}px">
      <figcaption>Distribution, with the median</figcaption>
      ${histogramChart(histogram, ns.median, series, left)}
    </figure>
    <figure style="width: ${stacked ? width : width - left - 16}px">
      <figcaption>${timelineCaption(timeline)}</figcaption>
      ${timelineChart(timeline, series, stacked ? width : width - left - 16)}
    </figure>
  </div>`;
}

/** @param {Cell} cell @param {number} series @param {number} width */
function body(cell, series, width) {
  const { figures, label, warnings } = cell;
  if (!figures) return html`<p>${absence(cell)}</p>`;
  return [
    figureList(figures, label),
    state.phase === 'running' ? nothing : charts(figures, series, width),
    warnings.map(({ message, remedy }) => html`<p class="remark">${message} ${remedy}</p>`),
  ];
}

/**
 * @param {View} view
 * @param {import('./columns.js').Row} row
 * @param {number} width
 */
export function detail(view, { benchmark, targets }, width) {
  return html`<div class="detail" style="width: ${width}px">
    ${targets.map(
      (at) =>
        html`<h3>${swatch(at)}${view.targets[at].name}</h3>
          ${body(benchmark.cells[at], at, width - 24)}`,
    )}
  </div>`;
}
