// The `explanations` of a view. src/core/report/formats/explanation_json.cpp is the other side.

/**
 * `below` has the lines under each note. With `listings`, each column is a disassembly.
 * @typedef {import('./view.js').TextTable & {below: string[][], listings: boolean}} ExplanationSection
 */

/**
 * A function at one place in the tree of calls. `start` and `share` are of the graph's width.
 * @typedef {object} FlameBox
 * @property {string} name
 * @property {'own' | 'standard' | 'system' | 'script'} origin
 * @property {number} depth
 * @property {number} start
 * @property {number} share
 * @property {string} text its time and its share, and its own time if it calls others
 */

/** @typedef {{title: string, boxes: FlameBox[]}} Flame */
/** @typedef {{benchmark: string, sections: ExplanationSection[], flames: Flame[]}} Explanation */

export {};
