// Builds a suite from loose source files.

import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { join } from 'shlex';
import { UserError } from '../../../portable/errors.js';
import { digest } from '../../cache/digest.js';
import { cachePath, markUsed, withLock } from '../../cache/entries.js';
import { flagsForLanguage, libraryFolders } from '../../toolchain/flags.js';
import { languageOf } from '../../toolchain/languages.js';
import { packageRoot } from '../../toolchain/toolchain.js';
import { updateFile } from '../../trees/ninja.js';
import { keepProgram } from '../../trees/program.js';
import { suiteName } from '../suite-name.js';
import { recipeFor } from '../recipe.js';
import { compileStep, runSteps, treeFor } from './steps.js';

/** @import {Job} from '../builder.js' */
/** @import {Step} from './steps.js' */

/**
 * @param {string[]} sources
 * @param {Job['programs']} programs
 */
export function nameOf(sources, programs) {
  if (!programs.length) {
    const first = sources.find((source) => languageOf(source) === 'c++') ?? sources[0];
    return suiteName(path.parse(first).name);
  }
  const { name } = path.parse(sources[0]);
  const other = programs.find(({ executable }) => executable !== name);
  if (!other) return programs[0].suite;
  throw new UserError(
    `--program: these files make the executable '${name}', after the first of them, not '${other.executable}'`,
  );
}

/**
 * Writes and compiles the source that tells reports the suite's name and flags.
 * @param {string} suite
 * @param {string} stem its .txt holds the flags
 * @param {import('../../toolchain/toolchain.js').Toolchain} toolchain
 * @returns {Step[]}
 */
function identitySteps(suite, stem, { cmake, compiler, flags }) {
  const script = path.join(packageRoot, 'cmake/write_identity.cmake');
  const [list, source, object] = ['txt', 'cpp', 'o'].map((ending) => `${stem}.${ending}`);
  const write = [cmake, `-DNAME=${suite}`, `-DSTEM=${stem}`, '-P', script];
  return [
    { output: source, inputs: [list, script], command: write },
    {
      output: object,
      inputs: [source],
      command: [...compiler, ...flags, '-c', source, '-o', object],
    },
  ];
}

/**
 * @param {string[]} sources
 * @param {Job} job
 * @returns {Promise<import('../../trees/program.js').Program[]>}
 */
export async function buildFiles(sources, job) {
  const { toolchain, flags, prefixFlags, frontEnd, programs, compared, log } = job;
  const { variant, compiler } = toolchain;
  const name = nameOf(sources, programs);
  const recipe = await recipeFor(toolchain, programs.length ? 'program' : 'suite', frontEnd, log);
  const compileFlags = [...recipe.compile, ...prefixFlags, ...flags.compile];
  // Emscripten's -s settings may matter to either step, and it warns about those that do not.
  if (variant !== 'native') compileFlags.push('-Wno-unused-command-line-argument');
  const cwd = process.cwd();
  const folder = cachePath('objects', digest(toolchain.id, variant, compileFlags, cwd, sources));

  const compiles = sources.map((source, index) =>
    compileStep(source, path.join(folder, `${index}.o`), compileFlags, toolchain),
  );
  const stem = path.join(folder, 'identity');
  const identity = programs.length ? [] : identitySteps(name, stem, toolchain);
  const objects = [...identity.slice(-1), ...compiles].map(({ output }) => output);
  const file = path.join(folder, variant === 'native' ? 'program' : `${name}.${variant}.js`);
  // A user's -Wall would turn Emscripten's warnings about our own settings on again.
  const quiet = recipe.link.filter((flag) => flag.startsWith('-Wno-'));
  const before = [...recipe.link, ...flagsForLanguage(flags.compile, 'c++'), ...quiet, ...objects];
  const link = [...compiler, ...before, ...recipe.libraries, ...flags.link, '-o', file];
  const steps = [...compiles, ...identity, { output: file, inputs: objects, command: link }];
  return withLock(folder, log, async () => {
    await mkdir(folder, { recursive: true });
    await markUsed(folder);
    updateFile(`${stem}.txt`, join(flagsForLanguage(compileFlags, 'c++')));
    const tree = treeFor(toolchain, folder, job);
    await runSteps(tree, steps, [file], log);
    const built = { name, file, link, compile: compileFlags, command: compared ? link : undefined };
    return [await keepProgram(tree, built, libraryFolders(flags), log)];
  });
}
