// The results on screen: opened files, and beside them this browser's run.

import { reporter } from './reporter.js';
import { readOpenedFile } from './opened-file.js';
import { complain, FOLDED, state, update } from './state.js';

/** @import {ReportOptions} from '../../portable/types.js' */
/** @import {Source, State} from './state.js' */

export const OWN_RUN = 'this browser';

/** Formats that have no form for a comparison. */
export const RUN_FORMATS = ['percentiles', 'gbench'];

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * The reporter holds one set of results, so what uses it takes turns.
 * @template T
 * @param {() => Promise<T>} work
 */
function inTurn(work) {
  const done = queue.then(work);
  queue = done.catch(() => {});
  return done;
}

/** @param {Pick<State, 'files' | 'ownRun'>} sources */
export function showsClassic({ files, ownRun }) {
  return files.length === 0 && ownRun?.invocation.command === 'classic';
}

/** Writes the text report of the results that the reporter holds. */
async function writeReport() {
  const { call } = await reporter();
  const invocation = showsClassic(state) ? state.ownRun?.invocation : undefined;
  const { text, diagnostics } = await (invocation
    ? call('conclude', invocation)
    : call('render', state.options));
  update({ report: (invocation?.text ?? '') + text, diagnostics });
}

/**
 * Nothing on screen changes if the results are refused.
 * @param {Partial<Pick<State, 'files' | 'ownRun' | 'options'>>} change
 * @param {boolean} [withReport] false amid a run, when the table alone is worth its cost
 */
async function show(change, withReport = true) {
  const { files, ownRun, options } = { ...state, ...change };
  const all = ownRun ? [...files, { name: OWN_RUN, content: ownRun.content }] : files;
  if (all.length === 0) return update({ ...change, view: null, report: '', diagnostics: '' });
  const view = await (await reporter()).call('open', { files: all, options });
  const format = view.comparison && RUN_FORMATS.includes(options.format) ? 'table' : options.format;
  update({ ...change, view, options: { ...options, format } });
  if (withReport) await writeReport();
}

/** Targets are named after their files, so a choice of baseline does not outlive the set of files. */
const withoutBaseline = () => ({ ...state.options, baseline: '' });

/** @param {State['ownRun']} ownRun @param {boolean} [finished] */
export function showOwnRun(ownRun, finished = true) {
  return inTurn(() => {
    const renamed = Boolean(ownRun) !== Boolean(state.ownRun);
    return show({ ownRun, options: renamed ? withoutBaseline() : state.options }, finished);
  });
}

/**
 * Takes away the run that a new one on `target` replaces. A run on another target stays, unless it
 * is a classic one, whose report has no room for a second.
 * @param {string} target
 */
export function makeWayForRun(target) {
  return inTurn(() => {
    const { ownRun } = state;
    const earlier =
      ownRun?.invocation.command === 'run'
        ? [{ name: 'earlier run', content: ownRun.content, target: ownRun.target }]
        : [];
    /** @type {Source[]} */
    const all = [...state.files, ...earlier];
    const files = all.filter((file) => file.target !== target);
    return show({ files, ownRun: null, options: ownRun ? withoutBaseline() : state.options });
  });
}

/** @param {Source} file @param {ReportOptions} [options] */
export function addResults(file, options) {
  return inTurn(() =>
    show({ files: [...state.files, file], options: options ?? withoutBaseline() }),
  );
}

/** @param {Source} file */
export function removeResults(file) {
  return inTurn(() =>
    show({ files: state.files.filter((each) => each !== file), options: withoutBaseline() }),
  ).catch(complain);
}

/** @param {Partial<ReportOptions>} change */
export function setOptions(change) {
  return inTurn(() => show({ options: { ...state.options, ...change } })).catch(complain);
}

/** @param {File[]} files */
export async function openFiles(files) {
  update({ problems: [] });
  let opened = false;
  for (const file of files) {
    try {
      const { call, maxResultsBytes } = await reporter();
      await call('checkSize', { name: file.name, size: file.size });
      await addResults(await readOpenedFile(file, maxResultsBytes));
      opened = true;
    } catch (error) {
      complain(error);
    }
  }
  if (opened && state.phase !== 'running') update({ phase: 'done', ...FOLDED });
}

/** @param {'json' | 'csv' | 'md'} format also the file's extension */
export function download(format) {
  return inTurn(async () => {
    const { text } = await (await reporter()).call('render', { ...state.options, format });
    const link = document.createElement('a');
    link.href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
    link.download = `twintick-results.${format}`;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  }).catch(complain);
}
