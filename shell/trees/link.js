// The flags with which a program was linked.

import { readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';

/**
 * @typedef {object} Link
 * @property {import('../toolchain/flags.js').Flag[]} flags those that shape the program
 * @property {import('../toolchain/flags.js').Flag[]} compile those that shape its code
 */

const FILE = '.link.json';
const SHAPING =
  /^-(O|m|f|g|l|s$|s[A-Z]|static|stdlib=|pthread$|(no-)?pie$|z$|Wl,|Xlinker$|-profiling)/;
/** What joins a suite to its host, and what only steers the build. */
const PLUMBING = new RegExp(
  '^-(s(MODULARIZE|EXPORT\\w+|ENVIRONMENT|INCOMING_\\w+|FORCE_FILESYSTEM|DEFAULT_TO_CXX|EXIT_RUNTIME|NODERAWFS|SINGLE_FILE|PTHREAD_POOL\\w+|\\w+_EXPORTS)\\b|' +
    'lexports\\.js|f(diagnostics|color|function-sections)|(Wl,|Xlinker )(-u\\b|-rpath|--(undefined|wrap|export|dependency-file|stack-first)))',
);

/**
 * Of flags with the same subject, the last one counts.
 * @param {import('../toolchain/flags.js').Flag} flag
 */
const subjectOf = (flag) => /^-(O|s[A-Z]\w+)/.exec(flag[0])?.[0] ?? flag.join(' ');

/** @param {string[]} words of the link */
export function shapingFlags(words) {
  const rest = [...words];
  const groups = [['-O0']];
  for (let word; (word = rest.shift()) !== undefined;) {
    if (word === '-s' && /^[A-Z]/.test(rest[0] ?? '')) groups.push([word + rest.shift()]);
    else groups.push(/^-(mllvm|z|X\w+)$/.test(word) ? [word, ...rest.splice(0, 1)] : [word]);
  }
  // Results are shared, so they name no path of this machine.
  const kept = groups.filter(
    (flag) => SHAPING.test(flag[0]) && !PLUMBING.test(flag.join(' ')) && !flag.join().includes('/'),
  );
  return [...new Map(kept.map((flag) => [subjectOf(flag), flag])).values()];
}

/**
 * Notes beside the copy of a program how it was linked.
 * @param {string[]} words of the link
 * @param {string} destination
 * @param {string[]} [compileWords]
 */
export function recordLink(words, destination, compileWords = []) {
  const compile = shapingFlags(compileWords).filter(([name]) => /^-(O|m|f|pthread)/.test(name));
  return writeFile(
    path.join(destination, FILE),
    JSON.stringify({ flags: shapingFlags(words), compile }),
  );
}

/**
 * @param {import('./program.js').Program} program
 * @returns {Link}
 */
export function linkOf({ folder }) {
  return JSON.parse(readFileSync(path.join(folder, FILE), 'utf8'));
}
