// The script of the html report of `twintick history`.

import { html, nothing } from 'lit-html';
import { guard } from 'lit-html/directives/guard.js';
import { fitTables } from '../view/fitted.js';
import { textTable } from '../view/footprints.js';
import { legend, swatch } from '../view/legend.js';
import { showStaticReport } from '../view/static-report.js';
import { addressOf, historyChart } from './chart.js';

/** @import {HistoryView} from '../../portable/history-view.js' */
/** @import {TextTable} from '../../portable/view.js' */
/** @import {Curve} from './chart.js' */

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

const SUBTITLE =
  'Time over the commits, as a ratio to the first. Click a point for its comparison.';

showStaticReport('history.json', SUBTITLE, (/** @type {HistoryView} */ view, draw) => {
  const [findings, ...others] = view.sections;
  const targets = [...new Set(view.curves.map(({ target }) => target))];
  /** @type {Map<string, Curve[]>} */
  const benchmarks = new Map();
  for (const curve of view.curves) {
    const own = { ...curve, series: targets.indexOf(curve.target) };
    benchmarks.set(curve.benchmark, [...(benchmarks.get(curve.benchmark) ?? []), own]);
  }
  const chosen = () => view.comparisons[Number(/^#comparison-(\d+)$/.exec(location.hash)?.[1])];
  addEventListener('hashchange', draw);
  return {
    cards: (width) => [
      card(findings, width),
      [...benchmarks.values()].map((curves) => benchmarkCard(curves, view, width)),
      others.map((each) => card(each, width)),
      comparisonDialog(chosen(), width),
    ],
    drawn(root) {
      const dialog = /** @type {HTMLDialogElement} */ (document.getElementById('comparison'));
      if (!chosen()) dialog.close();
      else if (!dialog.open) dialog.showModal();
      // A closed dialog has no room to fit its table to.
      fitTables(root);
    },
  };
});
