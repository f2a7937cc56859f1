// The table of results: sorted, filtered, and a row opens to show its samples.

import { html, nothing } from 'lit-html';
import { state, update } from '../page/state.js';
import { briefAbsence, generalWarnings, tabulate } from './columns.js';
import { detail } from './detail.js';
import { matcher } from './fields.js';
import { fitted } from './fitted.js';
import { focusOn, reveal } from './focus.js';

/** @import {View} from '../../portable/view.js' */
/** @import {Column, Row} from './columns.js' */

/**
 * @typedef {object} Table
 * @property {string} id
 * @property {View} view
 * @property {Column[]} columns after the benchmark's name
 * @property {Row[]} rows those that pass the filter, in the chosen order
 * @property {number} total of rows, before the filter
 */

const ROWS_AT_FIRST = 300;
/** Of a stacked table's cell: with a time alone, and with a ratio and its interval. */
const CELL_WIDTHS = { time: 80, ratio: 140 };
const UNSORTED = { key: '', descending: false };
const collator = new Intl.Collator('en', { numeric: true });

/** @type {Omit<Column, 'draw'>} */
const NAME = { key: 'benchmark', title: 'benchmark', value: ({ benchmark }) => benchmark.name };

/** What the filter finds a verdict by. @param {Row} row */
function tagsOf({ verdict }) {
  if (!verdict) return [];
  const changed = ['regressed', 'improved'].includes(verdict.verdict);
  return changed ? [verdict.verdict, 'changed'] : [verdict.verdict];
}

/**
 * Rows without a value come last in either order.
 * @param {string} id
 * @param {View} view
 * @returns {Table}
 */
export function arrange(id, view) {
  const { columns, rows: all } = tabulate(view);
  const matches = matcher(state.filter);
  const rows = all.filter((row) =>
    matches(`${row.benchmark.name} ${row.verdict?.target ?? ''}`, tagsOf(row)),
  );
  const sorting = state.sortings[id] ?? UNSORTED;
  const column = [NAME, ...columns].find(({ key }) => key === sorting.key);
  const sign = sorting.descending ? -1 : 1;
  if (column) {
    rows.sort((first, second) => {
      const [a, b] = [column.value(first) ?? null, column.value(second) ?? null];
      if (a === null || b === null) return Number(a === null) - Number(b === null);
      return sign * (typeof a === 'number' ? a - Number(b) : collator.compare(a, String(b)));
    });
  }
  return { id, view, columns, rows, total: all.length };
}

/**
 * @param {string} id of the table
 * @param {Omit<Column, 'draw'>} column rising, falling, then as registered
 */
function header(id, { key, title, style = '' }) {
  const { descending, key: sortedBy } = state.sortings[id] ?? UNSORTED;
  const sorted = sortedBy === key;
  const next = { key: sorted && descending ? '' : key, descending: sorted && !descending };
  const order = descending ? 'descending' : 'ascending';
  const sort = () => {
    update({ sortings: { ...state.sortings, [id]: next } });
    // Otherwise any row could pass for the first.
    reveal(document.querySelector(`#${id} tbody tr`));
  };
  // Chromium paints no button in the headings that it repeats on each sheet.
  return html`<th scope="col" class=${style} aria-sort=${sorted ? order : nothing}>
    ${state.printing ? title : html`<button @click=${sort}>${title}</button>`}
  </th>`;
}

/** @param {Row} row @param {string} key by which it is known to be open */
function opener({ benchmark }, key) {
  const open = state.expanded === key;
  const toggle = (/** @type {Event} */ { currentTarget }) => {
    const line = /** @type {HTMLElement} */ (currentTarget).closest('tr');
    update({ expanded: open ? '' : key });
    if (!open) reveal(line?.nextElementSibling);
    reveal(line);
  };
  return html`<button aria-expanded=${open} @click=${toggle}>
    <code>${benchmark.name}</code>
  </button>`;
}

/** @param {View} view */
function caption({ comparison, targets, baseline, relative_to }) {
  if (comparison) {
    const means = comparison.geometric_means.filter(({ change_text }) => change_text);
    const list = means.map((mean) => `${mean.target} ${mean.paired ? '' : '~'}${mean.change_text}`);
    return `Time per iteration.${list.length > 0 ? ` Geometric mean: ${list.join(', ')}.` : ''}`;
  }
  return targets.length === 1 && !relative_to
    ? 'Time per iteration; percentiles describe batch means.'
    : `Time per iteration, and its ratio to ${relative_to || targets[baseline]?.name} with a 95% interval; ~ is unpaired.`;
}

/** @param {Table} table @param {Row} row @param {number} width */
function line({ id, view, columns }, row, width) {
  const key = `${id} ${row.key}`;
  return html`<tr>
      <th scope="row">${opener(row, key)}</th>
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
      state.expanded === key
        ? html`<tr class="expansion">
            <td colspan=${columns.length + 1}>${detail(view, row, width)}</td>
          </tr>`
        : nothing
    }`;
}

/** @param {Table} arranged @param {number} width */
export function table(arranged, width) {
  const { id, view, columns, rows, total } = arranged;
  const shown = state.allRows || state.printing ? rows : rows.slice(0, ROWS_AT_FIRST);
  const cellWidth = CELL_WIDTHS[view.targets.length > 1 || view.relative_to ? 'ratio' : 'time'];
  const filtered =
    rows.length < total ? `${rows.length} of ${total} rows match “${state.filter.trim()}”. ` : '';
  const showAll = () => {
    update({ allRows: true });
    focusOn(`#${id} tbody th button`, shown.length);
  };
  const whole = html`<table id=${id}>
    <thead>
      <tr>
        ${[NAME, ...columns].map((column) => header(id, column))}
      </tr>
    </thead>
    <tbody>
      ${shown.map((row) => line(arranged, row, width))}
    </tbody>
  </table>`;
  return html`
    ${generalWarnings(view).map(({ id, message }) => html`<p class="remark"><strong>${id}</strong> ${message}</p>`)}
    ${fitted(whole, { contents: view, cells: columns.length, room: width / cellWidth })}
    <button ?hidden=${shown.length === rows.length} @click=${showAll}>
      Show all ${rows.length} rows
    </button>
    <p class="quiet">
      ${rows.length === 0 ? 'No row matches.' : html`${filtered}${caption(view)} <span class="on-screen">Open a row to see its samples, or why it was skipped.</span>`}
    </p>
  `;
}
