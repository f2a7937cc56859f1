// The script of the html report of `twintick history`.

import { html, nothing, render } from 'lit-html';
import { guard } from 'lit-html/directives/guard.js';
import { readText } from '../page/embedded.js';
import { brand } from '../view/brand.js';
import { fitTables } from '../view/fitted.js';
import { textTable } from '../view/footprints.js';
import { legend, swatch } from '../view/legend.js';
import { addressOf, historyChart } from './chart.js';

/** @import {HistoryView} from '../../portable/history-view.js' */
/** @import {TextTable} from '../../portable/view.js' */
/** @import {Curve} from './chart.js' */

const root = /** @type {HTMLElement} */ (document.getElementById('page'));
/** What a card's border and padding take of its width. */
const CARD_EDGES = 48;

/** @param {TextTable} section @param {number} width */
function contentsOf(section, width) {
  return html`${section.rows.length > 0 ? textTable(section, width)[0] : nothing}
  ${section.notes.map((note) => html`<p>${note}</p>`)}`;
}

/** @param {TextTable} section @param {number} width */
function card(section, width) {
  return html`<section class="card">
    <h2>${section.title}</h2>
    ${contentsOf(section, width)}
  </section>`;
}

/** @param {Curve[]} curves of one benchmark @param {HistoryView} view @param {number} width */
function benchmarkCard(curves, { commits }, width) {
  const findings = curves
    .flatMap(({ target, series, findings: own }) =>
      own.map((each) => ({ ...each, target, series })),
    )
    .sort((one, other) => one.new_commit - other.new_commit);
  return html`<section class="card curves">
    <h2><code>${curves[0].benchmark}</code></h2>
    ${legend(curves.map(({ target, series }) => ({ name: target, series })))}
    ${guard([width], () => historyChart(curves, commits, width - CARD_EDGES))}
    <ul class="found">
      ${findings.map(
        (each) =>
          html`<li>
            ${swatch(each.series)}
            <a href=${addressOf(each)}>${each.change} ${each.finding} on ${each.target}</a>:
            ${each.place}
          </li>`,
      )}
    </ul>
  </section>`;
}

/** @param {TextTable | undefined} comparison @param {number} width */
function comparisonDialog(comparison, width) {
  // An empty fragment would scroll to the top.
  const leave = () => history.replaceState(null, '', location.href.split('#')[0]);
  return html`<dialog id="comparison" class="card" aria-labelledby="compared" @close=${leave}>
    <h2 id="compared">${comparison?.title}</h2>
    ${comparison ? contentsOf(comparison, width - CARD_EDGES) : nothing}
    <form method="dialog"><button>Close</button></form>
  </dialog>`;
}

/** @param {unknown} contents @param {string} [problem] */
function frame(contents, problem) {
  return html`<header class="masthead">
      ${brand}
      <p>Time over the commits, as a ratio to the first. Click a point for its comparison.</p>
    </header>
    <main style="--width: ${root.clientWidth}px">
      ${contents}
      <div id="message" role="alert">${problem}</div>
    </main>`;
}

/** @param {HistoryView} view */
function show(view) {
  const [findings, ...others] = view.sections;
  const targets = [...new Set(view.curves.map(({ target }) => target))];
  /** @type {Map<string, Curve[]>} */
  const benchmarks = new Map();
  for (const curve of view.curves) {
    const own = { ...curve, series: targets.indexOf(curve.target) };
    benchmarks.set(curve.benchmark, [...(benchmarks.get(curve.benchmark) ?? []), own]);
  }
  let width = 0;
  const draw = () => {
    width = root.clientWidth;
    const comparison = view.comparisons[Number(/^#comparison-(\d+)$/.exec(location.hash)?.[1])];
    const cards = [
      card(findings, width),
      [...benchmarks.values()].map((curves) => benchmarkCard(curves, view, width)),
      others.map((each) => card(each, width)),
      comparisonDialog(comparison, width),
    ];
    render(frame(cards), root);
    const dialog = /** @type {HTMLDialogElement} */ (document.getElementById('comparison'));
    if (!comparison) dialog.close();
    else if (!dialog.open) dialog.showModal();
    fitTables(root);
  };
  new ResizeObserver(() =>
    requestAnimationFrame(() => width === root.clientWidth || draw()),
  ).observe(root);
  addEventListener('hashchange', draw);
  draw();
  document.body.dataset.state = 'done';
}

document.getElementById('loading')?.remove();
render(frame(nothing), root);
readText('history.json')
  .then((text) => show(JSON.parse(text)))
  .catch((error) => {
    render(frame(nothing, `This report is damaged (${error.message}); get a new copy.`), root);
    document.body.dataset.state = 'error';
  });
