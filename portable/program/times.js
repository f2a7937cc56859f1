// Finds the times that a program has printed.

import { MAX_KEPT_MIB } from './output.js';

/** @typedef {{name?: string, time?: string, unit?: string, text: string}} Match */

const MAX_TIMES = 1000;
const EXCERPT_CHARACTERS = 300;
/** Micro has two signs in Unicode. @type {Record<string, number>} */
const NS_IN = { ns: 1, us: 1e3, '\u00b5s': 1e3, '\u03bcs': 1e3, ms: 1e6, s: 1e9 };
const NUMBER = /^(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$|^[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/i;
// eslint-disable-next-line no-control-regex
const COLOURS = /\x1b\[[\d;]*[A-Za-z]/g;

const CATCH2_TIME = String.raw`(\S+) (ns|us|ms|s|m) *`;
const CATCH2_ROW = new RegExp(String.raw`^(.*?) +\d+ +\d+ +${CATCH2_TIME}$`);

/**
 * A benchmark's name may take several lines, and its counts stand on the last. The mean is on the
 * next, except with --benchmark-no-analysis.
 * @param {string} text
 * @returns {Generator<Match>}
 */
function* catch2(text) {
  for (const table of text.split(/^(?=benchmark name +samples)/m).slice(1)) {
    const [heading, ...lines] = table.split('\n');
    /** @type {string[]} */
    let nameLines = [];
    for (const [index, line] of lines.entries()) {
      const row = CATCH2_ROW.exec(line);
      const found = /mean *$/.test(heading)
        ? row?.slice(2)
        : row && new RegExp(`^ +${CATCH2_TIME} `).exec(lines[index + 1] ?? '')?.slice(1);
      if (row && found) {
        const [time, unit] = found[1] === 'm' ? [String(60 * Number(found[0])), 's'] : found;
        yield { name: [...nameLines, row[1]].join(' '), time, unit, text: line };
      }
      nameLines = !row && /^(?!-{9})\S/.test(line) ? [...nameLines, line.trim()] : [];
    }
  }
}

/**
 * Its tables are Markdown. The heading of the last column is the table's title.
 * @param {string} text
 * @returns {Generator<Match>}
 */
function* nanobench(text) {
  /** @type {string[]} */
  let heading = [];
  for (const line of text.split('\n').filter((each) => each.startsWith('|'))) {
    const cells = line.split('|').map((cell) => cell.trim());
    const name = /`(.*?)`( \(Unstable|$)/.exec(line)?.[1];
    if (name === undefined && cells.includes('err%')) heading = cells;
    const column = heading.indexOf('err%') - 2;
    if (name === undefined || column < 0) continue;
    const title = heading.at(-1) === 'benchmark' ? '' : `${heading.at(-1)}/`;
    yield {
      name: title + name,
      time: cells[column],
      unit: heading[column].split('/')[0],
      text: line,
    };
  }
}

/** @type {Map<string, (text: string) => Iterable<Match>>} */
export const TABLES = new Map([
  ['catch2', catch2],
  ['nanobench', nanobench],
]);

/** @param {string} pattern */
export const timesPattern = (pattern) => new RegExp(pattern, 'gm');

/**
 * @param {string} pattern
 * @param {string} text
 * @returns {Generator<Match>}
 */
function* matching(pattern, text) {
  for (const match of text.matchAll(timesPattern(pattern)))
    yield { ...match.groups, text: match[0] };
}

/**
 * @param {string} times the value of `--times`
 * @param {import('./output.js').Output[]} streams
 * @returns {import('../types.js').PrintedTime[] | import('../types.js').Crash}
 */
export function printedTimes(times, streams) {
  if (streams.some(({ isTooLong }) => isTooLong))
    return { cause: 'too_much_output', detail: `${MAX_KEPT_MIB} MiB of output` };
  const all = streams.map((stream) => stream.text).join('\n');
  const text = all.replace(COLOURS, '').replace(/\r\n?/g, '\n');
  /** @type {Map<string, number>} */
  const found = new Map();
  for (const match of TABLES.get(times)?.(text) ?? matching(times, text)) {
    const [name, time, unit] = [match.name, match.time, match.unit].map(
      (part) => part?.trim() ?? '',
    );
    const ns = NUMBER.test(time) ? Number(time.replaceAll(',', '')) * NS_IN[unit] : NaN;
    if (!(ns < 1e18)) return { cause: 'bad_time', detail: match.text.slice(0, EXCERPT_CHARACTERS) };
    if (found.size === MAX_TIMES) return { cause: 'too_much_output', detail: `${MAX_TIMES} times` };
    let unique = name;
    for (let use = 2; found.has(unique); use++) unique = `${name} #${use}`;
    found.set(unique, ns);
  }
  return found.size > 0
    ? [...found].map(([name, ns]) => ({ name, ns }))
    : { cause: 'no_times', detail: text.trim().slice(0, EXCERPT_CHARACTERS) };
}
