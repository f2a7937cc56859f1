// The table of results: sorted, filtered, and a row opens to show its samples.

import { html, nothing } from 'lit-html';
import { state, update } from '../page/state.js';
import { briefAbsence, generalWarnings } from './columns.js';
import { detail } from './detail.js';
import { matcher } from './fields.js';

/** @import {View} from '../../portable/view.js' */
/** @import {Column, Row} from './columns.js' */

const ROWS_AT_FIRST = 300;
const SCROLLBAR_WIDTH = 16;
const collator = new Intl.Collator('en', { numeric: true });

/** @type {Column} */
const NAME = {
  key: 'benchmark',
  title: 'benchmark',
  value: ({ benchmark }) => benchmark.name,
  draw({ key, benchmark }) {
    const open = state.expanded === key;
    const toggle = () => update({ expanded: open ? '' : key });
    return html`<button aria-expanded=${open} @click=${toggle}>
      <code>${benchmark.name}</code>
    </button>`;
  },
};

/**
 * The rows that pass the filter, in the chosen order. Those without a value come last either way.
 * @param {Row[]} rows
 * @param {Column[]} columns
 */
export function arrange(rows, columns) {
  const matches = matcher(state.filter);
  const kept = rows.filter(({ benchmark, verdict }) =>
    matches(`${benchmark.name} ${verdict?.target ?? ''} ${verdict?.verdict ?? ''}`),
  );
  const column = [NAME, ...columns].find(({ key }) => key === state.sorting.key);
  if (!column) return kept;
  const sign = state.sorting.descending ? -1 : 1;
  return kept.sort((first, second) => {
    const [a, b] = [column.value(first) ?? null, column.value(second) ?? null];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return sign * (typeof a === 'number' ? a - Number(b) : collator.compare(a, String(b)));
  });
}

/** @param {Column} column rising, falling, then as registered */
function header({ key, title, style = '' }) {
  const { descending } = state.sorting;
  const sorted = state.sorting.key === key;
  const next = { key: sorted && descending ? '' : key, descending: sorted && !descending };
  const order = descending ? 'descending' : 'ascending';
  return html`<th scope="col" class=${style} aria-sort=${sorted ? order : nothing}>
    <button @click=${() => update({ sorting: next })}>${title}</button>
  </th>`;
}

/** @param {View} view */
function caption({ comparison, targets, relative_to }) {
  if (comparison) {
    const means = comparison.geometric_means.filter(({ change_text }) => change_text);
    const list = means.map((mean) => `${mean.target} ${mean.paired ? '' : '~'}${mean.change_text}`);
    return `Median time per iteration.${list.length > 0 ? ` Geometric mean: ${list.join(', ')}.` : ''}`;
  }
  return targets.length === 1 && !relative_to
    ? 'Time per iteration; percentiles describe batch means.'
    : `Median time per iteration, and its ratio to ${relative_to || 'the baseline'} with a 95% interval; ~ is unpaired.`;
}

/**
 * @param {View} view
 * @param {Column[]} columns
 * @param {Row[]} rows
 * @param {number} width
 */
export function table(view, columns, rows, width) {
  const shown = state.allRows ? rows : rows.slice(0, ROWS_AT_FIRST);
  /** @param {Row} row */
  const line = (row) =>
    html`<tr>
        <th scope="row">${NAME.draw(row)}</th>
        ${
          row.gap
            ? html`<td colspan=${columns.length}>${briefAbsence(row.gap, view.targets[0])}</td>`
            : columns.map(
                ({ key, label = key, style = '', draw }) =>
                  html`<td class=${style} data-label=${label}>${draw(row)}</td>`,
              )
        }
      </tr>
      ${
        state.expanded === row.key
          ? html`<tr class="expansion">
              <td colspan=${columns.length + 1}>${detail(view, row, width - SCROLLBAR_WIDTH)}</td>
            </tr>`
          : nothing
      }`;
  return html`
    ${generalWarnings(view).map(({ id, message }) => html`<p class="remark"><strong>${id}</strong> ${message}</p>`)}
    <div
      class="scroller ${view.targets.length > 1 ? 'wide' : ''}"
      role="group"
      aria-label="Table of results"
      tabindex="0"
    >
      <table id="table">
        <thead>
          <tr>
            ${[NAME, ...columns].map(header)}
          </tr>
        </thead>
        <tbody>
          ${shown.map(line)}
        </tbody>
      </table>
    </div>
    <button ?hidden=${shown.length === rows.length} @click=${() => update({ allRows: true })}>
      Show all ${rows.length} rows
    </button>
    <p class="quiet">
      ${rows.length === 0 ? 'No row matches.' : `${caption(view)} Open a row to see its samples, or why it was skipped.`}
    </p>
  `;
}
