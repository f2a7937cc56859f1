// The report as the programs print it, and what the suites printed.

import { html, nothing } from 'lit-html';
import { live } from 'lit-html/directives/live.js';
import { longestLine, RUN_FORMATS, setOptions, shownClassic } from '../page/results.js';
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

function verboseSwitch() {
  const { view, options, phase } = state;
  if (!view || shownClassic() || options.format !== 'table') return nothing;
  return html`<label class="field">
    <input
      id="verbose"
      type="checkbox"
      ?disabled=${phase === 'running'}
      .checked=${live(Boolean(options.verbose))}
      @change=${() => setOptions({ verbose: !options.verbose })}
    />
    <code>--verbose</code>
  </label>`;
}

export function textReport() {
  const { report, onPaper, diagnostics, output, printing } = state;
  const text = printing && onPaper.report === report ? onPaper.text : report;
  return html`
    <section
      class="card"
      id="text"
      aria-labelledby="report-title"
      ?hidden=${!report && !diagnostics}
    >
      <div class="heading">
        <h2 id="report-title">Text report</h2>
        ${verboseSwitch()} ${formatMenu()}
      </div>
      <pre
        id="report"
        tabindex="0"
        style="--characters: ${printing ? longestLine(text) : 1}"
        .textContent=${text}
      ></pre>
      <p id="diagnostics" class="remark" ?hidden=${!diagnostics}>${diagnostics}</p>
    </section>
    <details class="card" ?hidden=${!output}>
      <summary>What the benchmarks printed</summary>
      <pre id="output" tabindex="0" .textContent=${output}></pre>
    </details>
  `;
}
