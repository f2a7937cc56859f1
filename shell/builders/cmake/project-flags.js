// A project's flags are its own, except those that a target cannot take. They reach a command in many
// ways, so they are changed where all ways end: in a launcher, which cmake/hooks/launcher.cmake puts
// before every command that scans, compiles or links.

import path from 'node:path';
import { join, quote } from 'shlex';
import {
  ASKS_FOR_THREADS,
  FATAL_WARNINGS,
  flagsForLanguage,
  isNativeOnly,
  QUIET,
  spelledFor,
  wordsOf,
} from '../../toolchain/flags.js';
import { refusedBy } from '../../toolchain/routing.js';
import { targetsOf, wordsIn } from '../../trees/file-api.js';
import { updateFile } from '../../trees/ninja.js';
import { TAKE_SHARED } from '../../trees/shared-objects.js';

/** @import {DeclaredSuite, Tree} from '../../trees/cmake.js' */
/** @import {Log} from '../../cache/entries.js' */

const LAUNCHER = 'twintick-launcher.sh';
const FOR_SOME_COMPILERS = /^-[fm](?!llvm$)/;

/**
 * @param {string[]} words
 * @param {import('../../toolchain/toolchain.js').Toolchain} toolchain
 * @param {Log} log
 */
async function nativeOnly(words, toolchain, log) {
  const known = words.filter((word) => isNativeOnly(word, toolchain.tools.bare));
  const doubtful = words.filter((word) => FOR_SOME_COMPILERS.test(word) && !known.includes(word));
  const flags = doubtful.map((word) => [word]);
  return [...known, ...(await refusedBy(toolchain, flags, log)).flat()];
}

/**
 * A shell script, which starts far sooner than Node. Its arguments are a kind of step and a command.
 * @param {string[]} words those to change
 * @param {(word: string) => string} adapt gives nothing for one that is left out
 * @param {Record<string, string[]>} additions by the kind of step
 */
function launcherScript(words, adapt, additions) {
  const changes = words.map(
    (word) => `${quote(word)}) ${adapt(word) && `set -- "$@" ${quote(adapt(word))}`};;`,
  );
  // An `-s` goes with its setting.
  const settings = words.filter((word) => !word.startsWith('-') && !adapt(word)).map(quote);
  if (settings.length)
    changes.push(`-s) case $1 in ${settings.join('|')}) ;; *) set -- "$@" -s;; esac;;`);
  const loop = `for word; do shift; case $word in ${changes.join(' ')} *) set -- "$@" "$word";; esac; done`;
  const ends = Object.entries(additions).map(
    ([kind, last]) => `${kind}) exec "$@" ${join(last)};;`,
  );
  return `kind=$1; shift\n${TAKE_SHARED}\n${words.length ? loop : ''}\ncase $kind in ${ends.join(' ')} *) exec "$@";; esac\n`;
}

/**
 * Takes out of a configured tree what its compiler cannot take, and adds the user's flags.
 * @param {Tree} tree
 * @param {DeclaredSuite[]} suites
 * @param {import('../../toolchain/flags.js').Flags} flags the user's
 * @param {Log} log
 * @returns the tree and the suites to build, and notes on what has been adapted
 */
export async function adaptFlags(tree, suites, flags, log) {
  const { toolchain, folder } = tree;
  const side = toolchain.variant === 'native' ? 'native' : 'wasm';
  const names = suites.map(({ target }) => target);
  const targets = targetsOf(folder, names);
  const all = targets.flatMap(({ compileGroups = [], link }) => [
    ...compileGroups.flatMap((group) => wordsIn(group.compileCommandFragments)),
    ...wordsIn(link?.commandFragments),
  ]);
  const theirs = [...new Set(all)].filter((word) => !toolchain.flags.includes(word));
  const fatal = theirs.filter((word) => FATAL_WARNINGS.test(word));
  const foreign = side === 'wasm' ? await nativeOnly(theirs, toolchain, log) : [];
  const threads = theirs.filter((word) => ASKS_FOR_THREADS.test(word));
  const leftOut = [...fatal, ...foreign, ...threads];
  const adapt = (/** @type {string} */ word) =>
    leftOut.includes(word) ? '' : spelledFor(side, [[word]], toolchain.tools.bare)[0][0];
  const last = [...flags.compile, ...(side === 'wasm' ? QUIET : [])];
  const [C, CXX] = [flagsForLanguage(last, 'c'), flagsForLanguage(last, 'c++')];
  // A user's -Wall would turn Emscripten's warnings about our own settings on again.
  const quiet = wordsIn(targets[0].link?.commandFragments).filter((word) => /^-Wno-/.test(word));
  /** @type {Record<string, string[]>} */
  const additions = {
    C,
    CXX,
    C_LINKER: [...C, ...quiet, ...flags.link],
    CXX_LINKER: [...CXX, ...quiet, ...flags.link],
  };
  const changed = [...new Set(all)].filter((word) => adapt(word) !== word).sort();
  const launcher = path.join(folder, LAUNCHER);
  updateFile(launcher, launcherScript(changed, adapt, additions));
  const changes = changed.map((word) => [word, adapt(word)]);
  const sharing = tree.sharing && { ...tree.sharing, launcher, changes };
  const launched = (/** @type {string} */ command) =>
    `${command} ${join(additions[command.split(`${LAUNCHER} `)[1]?.split(' ')[0]] ?? [])}`;

  const adapted = suites.map((suite, index) => {
    const { compileGroups = [], link } = targets[index];
    const group = compileGroups.find(({ language }) => language === 'CXX') ?? compileGroups[0];
    const own = group?.compileCommandFragments;
    const [compile, linking] = [own, link?.commandFragments].map((fragments) =>
      wordsIn(fragments).map(adapt).filter(Boolean),
    );
    updateFile(suite.flagsFile, join([...compile, ...CXX]));
    return { ...suite, link: [...linking, ...additions.CXX_LINKER], compile: [...compile, ...CXX] };
  });

  const shared = targets.filter(({ type }) => side === 'wasm' && type === 'SHARED_LIBRARY');
  /** @type {[string, string[]][]} */
  const lists = [
    [`Left out of the project's ${side} build, so that no warning stops it`, fatal],
    ["Left out of the project's wasm build, being native only", foreign],
    ["Left out of the project's wasm build, which gets threads if it starts one", threads],
    ['Linked into each wasm module, though shared natively', shared.map(({ name }) => name)],
  ];
  const notes = lists.flatMap(([text, list]) =>
    list.length ? `${text}: ${list.sort().join(' ')}` : [],
  );
  return { tree: { ...tree, launched, sharing }, suites: adapted, notes };
}

/**
 * @param {string} artifact of a target
 * @param {string} folder of the tree
 * @param {Map<string, string>} commands
 * @returns its file, and the words of its link without the commands that come before and after that
 */
export function linkCommand(artifact, folder, commands) {
  const place = path.resolve(folder, artifact);
  for (const [output, line] of commands) {
    const file = path.resolve(folder, output);
    // The place of a library with a version is a link to its file.
    const words = file === place || file.startsWith(`${place}.`) ? wordsOf(line) : [];
    const at = words.indexOf(LAUNCHER);
    if (at < 0 || !words[at + 1].endsWith('_LINKER')) continue;
    const end = words.indexOf('&&', at);
    return { file, command: words.slice(at - 1, end < 0 ? undefined : end) };
  }
  return undefined;
}
