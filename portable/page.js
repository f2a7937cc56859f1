// What the command and the page tell each other.

/**
 * What shell/page/document.js puts into a document, and web/page/packed-files.js reads.
 * @typedef {object} Contents
 * @property {import('./manifest.js').Manifest} [manifest] absent from a report
 * @property {import('./types.js').ReportOptions} [report] how to show results.json
 * @property {string[]} files in the order of their elements
 */

/** @typedef {'idle' | 'running' | 'done' | 'cancelled' | 'error'} Phase */

/** @typedef {{fraction: number, activity: string, round: number | null, left: string}} Progress */

/**
 * What web/page/remote.js tells shell/remote/run-page.js of a run.
 * @typedef {object} News
 * @property {Phase} phase
 * @property {Progress | null} progress
 * @property {string} problem
 * @property {string} output since the last news
 * @property {string} results empty if they have not changed
 */

export {};
