// All that the page shows. It changes only through `update`, which redraws.

/** @import {Phase, Progress} from '../../portable/page.js' */
/** @import {Invocation, ReportOptions, ResultsFile} from '../../portable/types.js' */
/** @import {View} from '../../portable/view.js' */

/**
 * @typedef {object} Entry
 * @property {string} name
 * @property {string} suite
 * @property {string} variant
 * @property {boolean} sweep
 * @property {string} skip why it cannot run here, however the page is opened; else empty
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
 * A run that this page has measured.
 * @typedef {object} OwnRun
 * @property {number} number
 * @property {string} target
 * @property {Invocation} invocation
 * @property {boolean} empty it has no sample and no error yet
 * @property {boolean} [downloaded]
 */

/**
 * A file or a run, under a name that no other has. None is ever dropped: it is only not `shown`. The
 * `embedded` results are an html report's own.
 * @typedef {ResultsFile & {shown: boolean, embedded?: boolean, run?: OwnRun}} Source
 */

export const state = {
  /** @type {Phase} */
  phase: 'idle',
  /** @type {string[]} */
  problems: [],
  /** The file that is being read. */
  opening: '',
  /**
   * How the last run ended, until the reader does something else.
   * @type {'' | 'done' | 'cancelled' | 'empty' | 'error'}
   */
  ending: '',

  listing: false,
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
  sources: [],
  /** The results of the latest run so far, whether they are shown or not. */
  latestResults: '',
  /** @type {ReportOptions} */
  options: { format: 'table' },
  /** @type {View | null} */
  view: null,
  /**
   * Joined results have no verdicts, so a comparison that is shown with others is also read alone.
   * @type {{name: string, view: View}[]}
   */
  comparisons: [],
  report: '',
  /** The text to print in place of that report. */
  onPaper: { report: '', text: '' },
  diagnostics: '',

  filter: '',
  /** By the id of the table. @type {Record<string, Sorting>} */
  sortings: {},
  allRows: false,
  allSweeps: false,
  /** The row whose samples are shown. */
  expanded: '',
  dragging: false,
  printing: false,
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
