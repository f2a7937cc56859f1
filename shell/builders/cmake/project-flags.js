// A project's flags are its own, except those that a target cannot take. They reach a command in many
// ways, so they are changed where all ways end: in the build.ninja that CMake has written.

import fs from 'node:fs';
import path from 'node:path';
import { join, split } from 'shlex';
import { flagsForLanguage, isForeign, spelledFor } from '../../toolchain/flags.js';
import { refusedBy } from '../../toolchain/routing.js';
import { readReply } from '../../trees/cmake.js';
import { ninjaLine, updateFile } from '../../trees/ninja.js';

/** @import {DeclaredSuite, Tree} from '../../trees/cmake.js' */
/** @import {Log} from '../../cache/entries.js' */

/**
 * A target, as CMake's file API describes it.
 * @typedef {object} Target
 * @property {string} name
 * @property {string} type
 * @property {{id: string}[]} [dependencies]
 * @property {{language: string, compileCommandFragments?: {fragment: string}[]}[]} [compileGroups]
 * @property {{commandFragments?: {fragment: string}[]}} [link]
 */

/** Another compiler, a 32-bit size_t or our headers may raise a warning that the project never saw. */
const FATAL_WARNINGS = /^-(Werror(=.*)?|pedantic-errors)$/;
const FOR_NATIVE_LINKER =
  /^-(l(atomic|stdc\+\+fs)$|fuse-ld=|Wl,(-z,|-B|--(no-)?as-needed|--hash-style|--build-id|--exclude-libs))/;
/** Clang would warn of each warning option that only GCC has, and of each flag for the other step. */
const QUIET = ['-Wno-unknown-warning-option', '-Wno-unused-command-line-argument'];
const FOR_SOME_COMPILERS = /^-[fm](?!llvm$)/;

/** @param {{fragment: string}[]} [fragments] */
const wordsOf = (fragments = []) => fragments.flatMap(({ fragment }) => split(fragment));

/**
 * The suites' targets and all that they need.
 * @param {Tree} tree
 * @param {DeclaredSuite[]} suites
 * @returns {Target[]}
 */
function targetsOf({ folder }, suites) {
  /** @type {{id: string, name: string, jsonFile: string}[]} */
  const all = readReply(folder, 'codemodel-').configurations[0].targets;
  const needed = new Set(all.filter(({ name }) => suites.some(({ target }) => target === name)));
  const targets = [];
  for (const { jsonFile } of needed) {
    /** @type {Target} */
    const target = readReply(folder, jsonFile);
    targets.push(target);
    const ids = (target.dependencies ?? []).map(({ id }) => id);
    for (const each of all) if (ids.includes(each.id)) needed.add(each);
  }
  return targets;
}

/**
 * @param {string[]} words
 * @param {import('../../toolchain/toolchain.js').Toolchain} toolchain
 * @param {Log} log
 */
async function nativeOnly(words, toolchain, log) {
  const known = words.filter((word) => isForeign([word], 'wasm') || FOR_NATIVE_LINKER.test(word));
  const doubtful = words.filter((word) => FOR_SOME_COMPILERS.test(word) && !known.includes(word));
  const flags = doubtful.map((word) => [word]);
  return [...known, ...(await refusedBy(toolchain, flags, log)).flat()];
}

/**
 * Gives each line of flags its new text.
 * @param {string} file
 * @param {(word: string) => string} adapt
 * @param {string[]} last for every compiler, after all others
 */
function rewriteManifest(file, adapt, last) {
  const statements = fs.readFileSync(file, 'utf8').split(/^(?=build )/m);
  const rewritten = statements.map((statement) => {
    const adapted = statement.replace(
      /^( {2}(?:FLAGS|LINK_FLAGS|LINK_LIBRARIES) =)(.*)$/gm,
      (_, start, flags) => start + flags.replace(/\S+/g, adapt),
    );
    const language =
      /^build .*?: (C|CXX)_(COMPILER|EXECUTABLE_LINKER|SHARED_LIBRARY_LINKER)__/.exec(
        statement,
      )?.[1];
    if (!language) return adapted;
    const line = ninjaLine(flagsForLanguage(last, language === 'C' ? 'c' : 'c++'));
    // A statement has no such line if its build type has no flags.
    const place = /^ {2}FLAGS =.*$/m.test(adapted) ? /^ {2}FLAGS =.*$/m : /^build .*$/m;
    return adapted.replace(place, (old) => `${old}${old[0] === ' ' ? '' : '\n  FLAGS ='} ${line}`);
  });
  fs.writeFileSync(file, rewritten.join(''));
}

/**
 * Takes out of a configured tree what its compiler cannot take, and adds the user's flags.
 * @param {Tree} tree
 * @param {DeclaredSuite[]} suites
 * @param {import('../../toolchain/flags.js').Flags} flags the user's
 * @param {Log} log
 * @returns {Promise<string[]>} notes on what has been adapted
 */
export async function adaptFlags(tree, suites, flags, log) {
  const { toolchain, folder } = tree;
  const side = toolchain.variant === 'native' ? 'native' : 'wasm';
  const targets = targetsOf(tree, suites);
  const all = targets.flatMap(({ compileGroups = [], link }) => [
    ...compileGroups.flatMap((group) => wordsOf(group.compileCommandFragments)),
    ...wordsOf(link?.commandFragments),
  ]);
  const ours = [...toolchain.flags, ...flags.link];
  const theirs = [...new Set(all)].filter((word) => !ours.includes(word));
  const fatal = theirs.filter((word) => FATAL_WARNINGS.test(word));
  const foreign = side === 'wasm' ? await nativeOnly(theirs, toolchain, log) : [];
  const adapt = (/** @type {string} */ word) =>
    fatal.includes(word) || foreign.includes(word) ? '' : spelledFor(side, [[word]])[0][0];
  const last = [...flags.compile, ...(side === 'wasm' ? QUIET : [])];
  rewriteManifest(path.join(folder, 'build.ninja'), adapt, last);

  for (const { target, flagsFile } of suites) {
    const groups = targets.find(({ name }) => name === target)?.compileGroups ?? [];
    const own = wordsOf(groups.find(({ language }) => language === 'CXX')?.compileCommandFragments);
    const words = [...own.map(adapt).filter(Boolean), ...flagsForLanguage(last, 'c++')];
    updateFile(flagsFile, join(words));
  }

  const shared = targets.filter(({ type }) => side === 'wasm' && type === 'SHARED_LIBRARY');
  /** @type {[string, string[]][]} */
  const notes = [
    [`Left out of the project's ${side} build, so that no warning stops it`, fatal],
    ["Left out of the project's wasm build, being native only", foreign],
    ['Linked into each wasm module, though shared natively', shared.map(({ name }) => name)],
  ];
  return notes.flatMap(([text, names]) =>
    names.length ? `${text}: ${names.sort().join(' ')}` : [],
  );
}
