// The figures of suites: the tables as the core lays them out, and time against size.

import { html, nothing } from 'lit-html';
import { tradeOffChart } from '../charts/trade-off.js';
import { fitted } from './fitted.js';

/** @import {SuiteTable, TextTable, TradeOff} from '../../portable/view.js' */

const CELL_WIDTH = 104;

/**
 * A stacked cell has no neighbour to lean on. So a title that recurs names the one that leads its
 * group: "share (node)", and after "old code", "new (code)".
 * @param {string[]} titles
 */
function labelsOf(titles) {
  let group = '';
  return titles.map((title) => {
    if (titles.indexOf(title) < titles.lastIndexOf(title)) return `${title} (${group})`;
    group = title.replace(/^old /, '');
    return title;
  });
}

/** @param {TextTable} contents @param {number} width */
export function textTable(contents, width) {
  const { title, columns, rows, notes } = contents;
  const labels = labelsOf(columns.map((column) => column.title));
  const styleOf = (/** @type {number} */ at) => (columns[at].numeric ? 'number' : '');
  const cell = (/** @type {string} */ text, /** @type {number} */ at) =>
    at === 0
      ? html`<th scope="row">${text}</th>`
      : html`<td class=${styleOf(at)} data-label=${labels[at]}>${text}</td>`;
  const table = html`<table class="plain" aria-label=${title}>
    <thead>
      <tr>
        ${columns.map((column, at) => html`<th scope="col" class=${styleOf(at)}>${column.title}</th>`)}
      </tr>
    </thead>
    <tbody>
      ${rows.map(
        (row) =>
          html`<tr>
            ${row.map(cell)}
          </tr>`,
      )}
    </tbody>
  </table>`;
  return [
    fitted(table, { contents, cells: columns.length - 1, room: width / CELL_WIDTH }),
    notes.map((note) => html`<p class="quiet">${note}</p>`),
  ];
}

/** @param {TradeOff[]} all @param {number} width */
function tradeOffs(all, width) {
  if (all.length === 0) return nothing;
  const columns = Math.max(Math.min(Math.floor(width / 400), all.length), 1);
  const each = Math.min(width / columns - 16, 640);
  return html`<p class="quiet">
      Time against size for each build, on log scales. Lower is faster, further left is smaller, and
      a hollow mark is a build that another beats.
    </p>
    <div class="charts" id="trade-offs">
      ${all.map(
        (tradeOff) =>
          html`<figure style="width: ${each}px">
            <figcaption><code>${tradeOff.suite}</code> on ${tradeOff.target}</figcaption>
            ${tradeOffChart(tradeOff, each)}
          </figure>`,
      )}
    </div>`;
}

/** @param {SuiteTable[]} tables @param {number} width */
export function footprints(tables, width) {
  return tables.map(
    (table) =>
      html`<section class="card" id=${table.id} aria-labelledby="${table.id}-title">
        <h2 id="${table.id}-title">${table.title}</h2>
        ${tradeOffs(table.trade_offs, width)} ${textTable(table, width)}
      </section>`,
  );
}
