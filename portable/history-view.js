// What the page of `twintick history` shows. src/core/history/report/json.cpp is the other side.
// A commit is a position in `commits`, and a comparison one in `comparisons`.

/**
 * @typedef {object} HistoryPoint
 * @property {number} commit
 * @property {'measured' | 'same_build' | 'inferred' | 'gap' | 'absent'} basis
 * @property {number} [ratio]
 * @property {number} [ratio_low]
 * @property {number} [ratio_high]
 * @property {string} [reason] for a gap
 * @property {number} [comparison]
 */

/**
 * @typedef {object} HistoryFinding
 * @property {'step' | 'drift'} finding
 * @property {number} old_commit
 * @property {number} new_commit
 * @property {number} ratio
 * @property {string} change such as "+3.1%"
 * @property {string} place its commits, in words
 * @property {number} comparison
 */

/**
 * @typedef {object} HistoryCurve
 * @property {string} benchmark
 * @property {string} target
 * @property {HistoryFinding[]} findings
 * @property {HistoryPoint[]} points
 */

/**
 * @typedef {object} HistoryView
 * @property {{hash: string, subject: string}[]} commits
 * @property {HistoryCurve[]} curves
 * @property {import('./view.js').TextTable[]} sections the findings come first
 * @property {import('./view.js').TextTable[]} comparisons
 */

export {};
