// How files and runs come on to the page, are put aside, and come back.

import { readOpenedFile } from './opened-file.js';
import { reporter } from './reporter.js';
import { show } from './results.js';
import { complain, FOLDED, state, update } from './state.js';

/** @import {Invocation, ReportOptions, ResultsFile} from '../../portable/types.js' */

/** @param {string[]} names @param {boolean} shown */
const withShown = (names, shown) =>
  state.sources.map((each) => (names.includes(each.name) ? { ...each, shown } : each));

/** Results that have come from elsewhere end the wait of a script, as a run does. */
function announce() {
  if (state.phase !== 'running') update({ phase: 'done', ending: '', ...FOLDED });
}

/** @param {string[]} names @param {boolean} shown */
export function setShown(names, shown) {
  return show(() => ({ sources: withShown(names, shown) })).then(announce, complain);
}

/** "results 2.json" beside "results.json". @param {string} name @param {string[]} taken */
function freeName(name, taken) {
  let free = name;
  for (let number = 2; taken.includes(free); number++) {
    free = name.replace(/(\.\w+)?$/, ` ${number}$&`);
  }
  return free;
}

/**
 * It takes the place of a file of its name that has been put aside.
 * @param {ResultsFile & {embedded?: boolean}} file
 * @param {ReportOptions} [options]
 */
export function addFile(file, options) {
  return show(() => {
    const others = state.sources.filter(
      ({ name, shown, run }) => shown || run || name !== file.name,
    );
    const taken = others.map(({ name }) => name);
    const added = { ...file, name: freeName(file.name, taken), shown: true };
    return { sources: [...others, added], options };
  });
}

/** @param {File[]} files */
export async function openFiles(files) {
  update({ problems: [] });
  let opened = false;
  for (const file of files) {
    update({ opening: file.name });
    try {
      const { call, maxResultsBytes } = await reporter();
      await call('checkSize', { name: file.name, size: file.size });
      await addFile(await readOpenedFile(file, maxResultsBytes));
      opened = true;
    } catch (error) {
      complain(error);
    }
  }
  update({ opening: '' });
  if (opened) announce();
}

/**
 * A run in the making. It puts aside the runs on its target, and a classic one, whose report has no
 * room for a second.
 * @param {string} target
 * @param {Invocation} invocation
 */
export function newRun(target, invocation) {
  const number = Math.max(0, ...state.sources.map(({ run }) => run?.number ?? 0)) + 1;
  const taken = state.sources.map(({ name }) => name);
  // src/core/report/join.cpp knows this form of name.
  const name = freeName(`run ${number}`, taken);
  const replaced = state.sources
    .filter(
      ({ shown, run }) =>
        shown && run && (run.target === target || run.invocation.command !== 'run'),
    )
    .map((source) => source.name);
  const others = (/** @type {boolean} */ shown) =>
    withShown(replaced, shown).filter((source) => source.name !== name);
  return {
    /** @param {string} content @param {{empty: boolean, finished: boolean}} how */
    show(content, { empty, finished }) {
      state.latestResults = content;
      const source = { name, content, shown: true, run: { number, target, invocation, empty } };
      return show(() => ({ sources: [...others(false), source] }), finished);
    },
    /** Leaves the page as it was before. */
    withdraw: () => show(() => ({ sources: others(true) })),
  };
}
