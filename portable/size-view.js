// What the page of `twintick size` shows. src/core/size/report/view.cpp is the other side.

/**
 * A library, a file, a section or a function.
 * @typedef {object} SizeBox
 * @property {string} name
 * @property {number} area its bytes, or in a difference those that moved in either direction
 * @property {string} text its size and its share, or its change
 * @property {number} [change] in bytes, in a difference
 * @property {SizeBox[]} [boxes] those inside it, the largest first
 * @property {string} [remark] of one that has none: how many symbols it folds, and its cause
 */

/**
 * @typedef {object} SizeView
 * @property {boolean} difference
 * @property {(import('./view.js').TextTable & {below: string[][]})[]} sections the totals come first
 * @property {SizeBox[]} treemaps one for each column
 */

export {};
