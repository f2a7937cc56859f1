// The curves that `Complexity` asks for.

import { html, nothing } from 'lit-html';
import { complexityChart } from '../charts/sweep.js';
import { matcher } from './fields.js';
import { swatch } from './legend.js';

/** @import {Complexity, View} from '../../portable/view.js' */

/**
 * Those that pass the filter and have a fit to draw.
 * @param {View} view
 * @param {string} filter
 */
export function complexitiesOf(view, filter) {
  const matches = matcher(filter);
  return view.complexity.filter(
    ({ benchmarks, series }) =>
      benchmarks.some((row) => matches(view.benchmarks[row].name)) &&
      series.some(({ curve }) => curve),
  );
}

/** @param {Complexity} complexity @param {number} width */
function figure(complexity, width) {
  return html`<figure style="width: ${width}px">
    <figcaption><code>${complexity.family}</code></figcaption>
    ${complexityChart(complexity, width)}
    <ul class="legend">
      ${complexity.series.map(
        ({ target, text, rms_text }, at) =>
          html`<li>${swatch(at)}${target}: ${text}${rms_text && `, RMS ${rms_text}`}</li>`,
      )}
    </ul>
  </figure>`;
}

/** @param {Complexity[]} all @param {number} width of each chart */
export function complexities(all, width) {
  if (all.length === 0) return nothing;
  return html`<section class="card" id="complexity" aria-labelledby="complexity-title">
    <div class="heading"><h2 id="complexity-title">Complexity</h2></div>
    <p class="quiet">
      Dots are the time per iteration over N, and lines the fitted curves, on log scales. The
      largest sizes weigh most in a fit.
    </p>
    <div class="charts">${all.map((each) => figure(each, width))}</div>
  </section>`;
}
