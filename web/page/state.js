// All that the page shows. It changes only through `update`, which redraws.

/** @import {Phase, Progress} from '../../portable/page.js' */
/** @import {ReportOptions, ResultsFile} from '../../portable/types.js' */
/** @import {View} from '../../portable/view.js' */

/**
 * @typedef {object} Entry
 * @property {string} name
 * @property {string} suite
 * @property {string} variant
 * @property {boolean} sweep
 */

/**
 * What the bundle offers in this browser.
 * @typedef {object} Catalogue
 * @property {Entry[]} entries
 * @property {boolean} workerOnly a suite has its own `main`, or was built with threads
 * @property {import('../../portable/view.js').Target} target
 * @property {import('../../portable/core.js').Core['skipMessages']} skipMessages
 */

/** A column is named by its key; an empty one keeps the order of registration. */
/** @typedef {{key: string, descending: boolean}} Sorting */

/**
 * Results on screen, other than the latest run. The `embedded` ones are an html report's own, which
 * could not be opened again. An earlier run in this browser has its `target`.
 * @typedef {ResultsFile & {embedded?: boolean, target?: string}} Source
 */

export const state = {
  /** @type {Phase} */
  phase: 'idle',
  /** @type {string[]} */
  problems: [],

  /** @type {Catalogue | null} */
  catalogue: null,
  /** @type {Set<string>} */
  chosen: new Set(),
  /** Until then the address decides what runs. */
  chosenByHand: false,
  search: '',
  pickerOpen: true,
  /** Only a phone folds them. */
  factsOpen: true,
  mainThread: false,
  /**
   * Null leaves it to each benchmark. Undefined until the address or the reader has said.
   * @type {number | null | undefined}
   */
  rounds: undefined,
  /** @type {Progress | null} */
  progress: null,
  /** What the suites print. */
  output: '',

  /** @type {Source[]} */
  files: [],
  /** @type {{content: string, target: string, invocation: import('../../portable/types.js').Invocation} | null} */
  ownRun: null,
  /** @type {ReportOptions} */
  options: { format: 'table' },
  /** @type {View | null} */
  view: null,
  report: '',
  diagnostics: '',

  filter: '',
  /** @type {Sorting} */
  sorting: { key: '', descending: false },
  allRows: false,
  allSweeps: false,
  /** The benchmark whose samples are shown. */
  expanded: '',
  dragging: false,
  width: 0,
};

/** @typedef {typeof state} State */

/** Makes room for results. */
export const FOLDED = { pickerOpen: false, factsOpen: false };

/** One suite that blocks moves the whole bundle to a Worker. */
export const measuresOnMainThread = () => state.mainThread && !state.catalogue?.workerOnly;

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
export function onUpdate(listener) {
  listeners.push(listener);
}

/** @param {Partial<State>} change */
export function update(change) {
  Object.assign(state, change);
  for (const listener of listeners) listener();
}

/** @param {unknown} error */
export function complain(error) {
  const message = error instanceof Error ? error.message : String(error);
  update({ problems: [...new Set([...state.problems, message])] });
}
