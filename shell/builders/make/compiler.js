// Stands in for the compiler in a `--make` command: node compiler.js SETTINGS LANGUAGE WORD...
//
// It adapts and adds flags, and notes each command. Under wasm the programs that are to be timed are
// linked for twintick, aside. Any other becomes a script that runs, since a build may use it.

import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { join } from 'shlex';
import {
  ASKS_FOR_THREADS,
  FATAL_WARNINGS,
  flagsForLanguage,
  isNativeOnly,
  QUIET,
  spelledFor,
} from '../../toolchain/flags.js';
import { twinLink } from '../../trees/twin.js';
import { stemOf } from './stem.js';

/**
 * @typedef {object} Settings
 * @property {string} variant
 * @property {Record<string, string[]>} compilers by language
 * @property {string} path the PATH without the stand-ins
 * @property {string[]} first flags before the project's
 * @property {import('../../toolchain/flags.js').Flags} last the user's
 * @property {import('../recipe.js').Recipe} [recipe] for the programs to time; without one they are
 *   linked as they ship, each with its twin
 * @property {{name: string, suite: string}[]} wanted by the names of their files
 * @property {string} folder gets the commands, and the modules
 */

/**
 * @typedef {object} Command
 * @property {string} cwd
 * @property {string} language of the compiler that was called
 * @property {string[]} words
 * @property {string[]} leftOut of the project's
 * @property {boolean} compiles
 * @property {string} [output] of a link
 * @property {string} [module] what was linked in its place
 * @property {string} [twin]
 */

/** A build asks so what the compiler takes, and has to get the true answer. */
const CHECK = /(^|\/)(conftest|meson-private|CMakeTmp|CMakeScratch)|^(\/dev\/null|-)$/;
const NO_PROGRAM = /^-([cESr]|MM?|fsyntax-only|shared)$/;
const SOURCE = /^[^-].*\.(c|cc|cpp|cxx|c\+\+)$/i;
const REFUSAL = /error: (?:unknown argument:?|unsupported option) '?(-[^\s';]+)/;
const TO_RUN = [
  '-O1',
  '-sNODERAWFS',
  '-sEXIT_RUNTIME',
  '-sALLOW_MEMORY_GROWTH',
  '-sSTACK_SIZE=8MB',
  '-sSINGLE_FILE',
];

const [settingsFile, language, ...typed] = process.argv.slice(2);
// One of Emscripten's settings may be two words.
const given = typed
  .join('\0')
  .replace(/(?<=^|\0)-s\0(?=[A-Z][A-Z\d_]+(=|\0|$))/g, '-s')
  .split('\0')
  .slice(0, typed.length);
/** @type {Settings} */
const settings = JSON.parse(fs.readFileSync(settingsFile, 'utf8'));
const { variant, last, recipe, folder } = settings;
const isWasm = variant !== 'native';
const isCheck = [process.cwd(), ...given].some((word) => CHECK.test(word));
/** Only the stand-in of a program that is to be timed sets this; see `writeStandIn`. */
const toRunAs = process.env.TWINTICK_LINK_TO_RUN;

/**
 * Passes on what the compiler says, unless it refuses a flag of the project's that can be left out.
 * @param {(theirs: string[]) => string[]} commandFor
 * @param {string[]} theirs
 * @returns {string[]} those that were used. A failure ends this process.
 */
function compile(commandFor, theirs) {
  const [program, ...own] = settings.compilers[language];
  const { status, stderr, error } = spawnSync(program, [...own, ...commandFor(theirs)], {
    env: { ...process.env, PATH: settings.path },
    stdio: ['inherit', 'inherit', 'pipe'],
    maxBuffer: Infinity,
  });
  const refused = status && isWasm && !isCheck && REFUSAL.exec(String(stderr))?.[1];
  const rest = theirs.filter((word) => !word.split(',').includes(refused || ','));
  if (rest.length < theirs.length) return compile(commandFor, rest);
  fs.writeFileSync(2, error ? `${error.message}\n` : stderr);
  if (status !== 0) process.exit(status ?? 1);
  return theirs;
}

/** @param {string} file what Emscripten has linked */
function makeRunnable(file) {
  const text = fs.readFileSync(file, 'utf8');
  if (!text.startsWith('#!')) fs.writeFileSync(file, `#!/usr/bin/env node\n${text}`);
  fs.chmodSync(file, 0o755);
}

/**
 * Takes the place of a program that is to be timed. If the build runs it, it is linked to run.
 * @param {string} file
 * @param {string} module
 */
function writeStandIn(file, module) {
  const script = path.join(path.dirname(module), 'run.cjs');
  const link = join([process.execPath, ...process.argv.slice(1)]);
  const lines = [
    `#!/bin/sh\n# ${JSON.stringify(module)}`,
    `[ -e ${join([script])} ] || (cd ${join([process.cwd()])} && TWINTICK_LINK_TO_RUN=${join([script])} ${link}) || exit`,
    `exec ${join([process.execPath, script])} "$@"\n`,
  ];
  fs.rmSync(file, { force: true });
  fs.writeFileSync(file, lines.join('\n'), { mode: 0o755 });
}

function build() {
  const at = given.findLastIndex((word) => word.startsWith('-o'));
  const named = at < 0 ? 'a.out' : given[at].slice(2) || given[at + 1];
  const output = given.some((word) => NO_PROGRAM.test(word)) ? undefined : path.resolve(named);
  const stem = stemOf(named);
  const wanted =
    output && !isCheck && !toRunAs && settings.wanted.find(({ name }) => name === stem);
  const module =
    wanted && isWasm && recipe
      ? path.join(fs.mkdtempSync(path.join(folder, 'link-')), `${wanted.suite}.${variant}.js`)
      : undefined;
  const isLeftOut = (/** @type {string} */ word) =>
    (isWasm && (isNativeOnly(word, !recipe) || (recipe && ASKS_FOR_THREADS.test(word)))) ||
    (!isCheck && FATAL_WARNINGS.test(word)) ||
    // The probe has to be loaded into it.
    (wanted && recipe && /^-static(-pie)?$/.test(word));
  const destination = module ?? toRunAs;
  const unnamed = destination && at >= 0 ? given.toSpliced(at, given[at] === '-o' ? 2 : 1) : given;
  const commandFor = (/** @type {string[]} */ theirs) => [
    ...settings.first,
    ...((wanted && recipe?.link) || []),
    ...spelledFor(
      isWasm ? 'wasm' : 'native',
      theirs.map((word) => [word]),
      !recipe,
    ).flat(),
    ...flagsForLanguage(last.compile, /** @type {'c' | 'c++'} */ (language)),
    ...(isWasm ? [...(isCheck ? QUIET.slice(1) : QUIET), '-Wno-version-check'] : []),
    ...(output ? last.link : []),
    ...(wanted ? (recipe?.libraries ?? []) : output && isWasm ? TO_RUN : []),
    ...(destination ? ['-o', destination] : []),
  ];
  const used = compile(
    commandFor,
    unnamed.filter((word) => !isLeftOut(word)),
  );
  const twin =
    wanted && !recipe
      ? path.join(fs.mkdtempSync(path.join(folder, 'twin-')), path.basename(named))
      : undefined;
  // Now, since a build may delete its objects.
  if (twin) compile((theirs) => twinLink(commandFor(theirs), twin, isWasm), used);
  else if (output && module) writeStandIn(output, module);
  else if (output && isWasm && !toRunAs && fs.statSync(output, { throwIfNoEntry: false })?.isFile())
    makeRunnable(output);
  /** @type {Command} */
  const command = {
    cwd: process.cwd(),
    language,
    words: commandFor(used),
    leftOut: unnamed.filter((word) => !used.includes(word)),
    compiles: given.some((word) => SOURCE.test(word)),
    output,
    module,
    twin,
  };
  if (!isCheck && !toRunAs)
    fs.appendFileSync(path.join(folder, 'commands.jsonl'), `${JSON.stringify(command)}\n`);
}

// With no file it is only asked a question, such as --version.
if (given.some((word) => !/^-./.test(word))) build();
else compile((theirs) => theirs, given);
