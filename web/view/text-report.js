// The report as the programs print it, and what the suites printed.

import { html, nothing } from 'lit-html';
import { RUN_FORMATS, setOptions, shownClassic } from '../page/results.js';
import { state } from '../page/state.js';
import { menu } from './fields.js';

const FORMATS = ['table', 'percentiles', 'csv', 'md', 'json', 'gbench'];

function formatMenu() {
  const { view, options, phase } = state;
  if (!view || shownClassic()) return nothing;
  const formats = FORMATS.filter((format) => !view.comparison || !RUN_FORMATS.includes(format));
  return menu(
    { id: 'format', label: 'Format', value: options.format, disabled: phase === 'running' },
    formats.map((format) => [format]),
    (format) => setOptions({ format }),
  );
}

/** @param {string} text */
const longestLine = (text) =>
  text.split('\n').reduce((most, { length }) => Math.max(most, length), 1);

export function textReport() {
  const { report, diagnostics, output, printing } = state;
  return html`
    <section
      class="card"
      id="text"
      aria-labelledby="report-title"
      ?hidden=${!report && !diagnostics}
    >
      <div class="heading">
        <h2 id="report-title">Text report</h2>
        ${formatMenu()}
      </div>
      <pre
        id="report"
        tabindex="0"
        style="--characters: ${printing ? longestLine(report) : 1}"
        .textContent=${report}
      ></pre>
      <p id="diagnostics" class="remark" ?hidden=${!diagnostics}>${diagnostics}</p>
    </section>
    <details class="card" ?hidden=${!output}>
      <summary>What the benchmarks printed</summary>
      <pre id="output" tabindex="0" .textContent=${output}></pre>
    </details>
  `;
}
