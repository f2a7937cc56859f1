// The results on screen: the sources that are shown, joined.

import { reporter } from './reporter.js';
import { complain, state, update } from './state.js';

/** @import {ReportOptions} from '../../portable/types.js' */
/** @import {Source} from './state.js' */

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

/** Files come first, so that one of them has the baseline. @param {Source[]} sources */
function shownOf(sources) {
  const shown = sources.filter((source) => source.shown);
  return shown.sort((a, b) => Number(Boolean(a.run)) - Number(Boolean(b.run)));
}

/** The command line of a classic run, if that is shown alone. It has a report of its own. */
export function shownClassic() {
  const [first, ...others] = shownOf(state.sources);
  const invocation = first?.run?.invocation;
  return others.length === 0 && invocation?.command === 'classic' ? invocation : undefined;
}

/** So many fit across a sheet at a size that can be read. */
const PAPER_CHARACTERS = 140;

/** @param {string} text */
export const longestLine = (text) =>
  text.split('\n').reduce((most, { length }) => Math.max(most, length), 1);

/**
 * A wide report as for a terminal, which cuts a table into parts with their own headings. Printing
 * waits for no Worker, so it is made beforehand.
 * @param {string} text
 */
async function fittedToPaper(text) {
  const hasTables = ['table', 'percentiles'].includes(state.options.format);
  if (!hasTables || longestLine(text) <= PAPER_CHARACTERS) return text;
  const terminal = { width: PAPER_CHARACTERS, colour: false };
  return (await (await reporter()).call('render', { ...state.options, terminal })).text;
}

/** Writes the text report of the results that the reporter holds. */
async function writeReport() {
  const { call } = await reporter();
  const invocation = shownClassic();
  const { text, diagnostics } = await (invocation
    ? call('conclude', invocation)
    : call('render', state.options));
  const report = (invocation?.text ?? '') + text;
  const onPaper = { report, text: invocation ? report : await fittedToPaper(text) };
  update({ report, onPaper, diagnostics });
}

/**
 * Targets are named after their sources, so a choice of baseline does not outlive the set of those.
 * @param {Source[]} shown
 */
function optionsFor(shown) {
  const names = (/** @type {Source[]} */ sources) =>
    JSON.stringify(sources.map(({ name }) => name));
  const same = names(shown) === names(shownOf(state.sources));
  return same ? state.options : { ...state.options, baseline: '' };
}

/**
 * Nothing on screen changes if the results are refused.
 * @param {() => {sources?: Source[], options?: ReportOptions}} change is asked when its turn comes
 * @param {boolean} [withReport] false amid a run, when the table alone is worth its cost
 */
export function show(change, withReport = true) {
  return inTurn(async () => {
    const { sources = state.sources, options: asked } = change();
    const files = shownOf(sources);
    const options = asked ?? optionsFor(files);
    if (files.length === 0) {
      return update({ sources, options, view: null, comparisons: [], report: '', diagnostics: '' });
    }
    const { view, comparisons } = await (await reporter()).call('open', { files, options });
    const format =
      view.comparison && RUN_FORMATS.includes(options.format) ? 'table' : options.format;
    update({ sources, view, comparisons, options: { ...options, format } });
    if (withReport) await writeReport();
  });
}

/** @param {Partial<ReportOptions>} change */
export function setOptions(change) {
  return show(() => ({ options: { ...state.options, ...change } })).catch(complain);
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
    if (format !== 'json') return;
    const sources = state.sources.map((each) =>
      each.shown && each.run ? { ...each, run: { ...each.run, downloaded: true } } : each,
    );
    update({ sources });
  }).catch(complain);
}
