// How a program was linked, read from the command that linked it, whoever wrote that.

import { readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { split } from 'shlex';
import { allSteps } from './ninja.js';

/**
 * @typedef {object} Link
 * @property {import('../toolchain/flags.js').Flag[]} flags those that shape the program
 */

const FILE = '.link.json';
const SHAPING =
  /^-(O|m|f|g|l|s$|s[A-Z]|static|stdlib=|pthread$|(no-)?pie$|z$|Wl,|Xlinker$|-closure|-profiling)/;
/** What joins a suite to its host, and what only steers the build. */
const PLUMBING = new RegExp(
  '^-(s(MODULARIZE|EXPORT\\w+|ENVIRONMENT|INCOMING_\\w+|FORCE_FILESYSTEM|PTHREAD_POOL\\w+|\\w+_EXPORTS)\\b|' +
    'lexports\\.js|f(diagnostics|color)|(Wl,|Xlinker )(-u\\b|-rpath|--(undefined|wrap|export|dependency-file|stack-first)))',
);

/**
 * Of flags with the same subject, the last one counts.
 * @param {import('../toolchain/flags.js').Flag} flag
 */
const subjectOf = (flag) => /^-(O|s[A-Z]\w+)/.exec(flag[0])?.[0] ?? flag.join(' ');

/** @param {string[]} words of the link's command */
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
 * @param {import('./ninja.js').NinjaTree} tree
 * @param {string} file the program, in the tree
 * @param {string} destination
 */
export async function recordLink(tree, file, destination) {
  const absolute = (/** @type {string} */ name) => path.resolve(tree.cwd ?? tree.folder, name);
  const step = (await allSteps(tree)).find(({ output }) => absolute(output) === file);
  // CMake puts a project's own commands before and after the link.
  const words = split(step?.command.split(' && ').find((part) => part.includes(' -o ')) ?? '');
  const link = { flags: shapingFlags(words) };
  await writeFile(path.join(destination, FILE), JSON.stringify(link));
}

/**
 * @param {import('./program.js').Program} program
 * @returns {Link}
 */
export function linkOf({ folder }) {
  return JSON.parse(readFileSync(path.join(folder, FILE), 'utf8'));
}
