// Builds a suite from loose source files.

import fs from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import pLimit from 'p-limit';
import { cachePath, fillOnce, markUsed, prune, withLock } from '../setup/cache.js';
import { digest, digestFile } from '../setup/digest.js';
import { run } from '../setup/run.js';
import { copyProgram } from './cmake.js';
import { parseDepfile } from './depfile.js';
import { libraryFolders, linkInputs } from './flags.js';
import { recipeFor } from './recipe.js';
import { settle } from './settle.js';
import { packageRoot } from './toolchain.js';

/** @typedef {import('./toolchain.js').Toolchain} Toolchain */
/** @typedef {import('../setup/cache.js').Log} Log */

const perCore = pLimit(os.availableParallelism());
const COMPILER_SETTINGS = ['CPATH', 'CPLUS_INCLUDE_PATH', 'LIBRARY_PATH', 'EMCC_CFLAGS'];

/** @param {string} file */
function digestIfFile(file) {
  return fs.existsSync(file) && fs.statSync(file).isFile() ? digestFile(file) : null;
}

/**
 * A name that is safe in file names and URLs.
 * @param {string} source
 */
function suiteName(source) {
  const letters = path.parse(source).name.normalize('NFD').replace(/\p{M}/gu, '');
  return (
    letters
      .match(/[A-Za-z0-9_]+/g)
      ?.join('-')
      .slice(0, 64) ?? 'suite'
  );
}

/**
 * @param {string[]} sources
 * @param {import('./flags.js').Flags} flags
 * @param {Toolchain} toolchain
 * @param {Log} log
 * @returns {Promise<import('./bundle.js').Program[]>}
 */
export async function buildFiles(sources, flags, toolchain, log) {
  const recipe = await recipeFor(toolchain, log);
  const suite = suiteName(sources[0]);
  const compileFlags = [...recipe.compile, ...flags.compile];
  // Emscripten's -s settings may matter to either step, and it warns about those that do not.
  if (toolchain.variant !== 'native') compileFlags.push('-Wno-unused-command-line-argument');
  const settings = COMPILER_SETTINGS.map((name) => process.env[name]);
  const work = cachePath(
    'objects',
    digest(toolchain.id, compileFlags, settings, process.cwd(), sources),
  );

  const folder = await withLock(work, log, async () => {
    await mkdir(work, { recursive: true });
    await markUsed(work);
    const objects = await settle(
      sources.map((source, index) =>
        compile(source, path.join(work, `${index}.o`), compileFlags, toolchain, log),
      ),
    );
    const inputs = [...objects, ...linkInputs(flags)].map(digestIfFile);
    const key = digest(toolchain.id, suite, recipe, flags, settings, inputs);
    return fillOnce(cachePath('programs', key), log, async (destination) => {
      const identity = await writeIdentity(suite, compileFlags, work, toolchain);
      const output = path.join(
        work,
        toolchain.variant === 'native' ? 'program' : `${suite}.${toolchain.variant}.js`,
      );
      const before = [...recipe.link, ...flags.compile, identity, ...objects];
      const command = [
        ...toolchain.compiler,
        ...before,
        ...recipe.libraries,
        ...flags.link,
        '-o',
        output,
      ];
      const failure = `${sources.join(', ')}: does not link for ${toolchain.label}`;
      await perCore(() => run(failure, command, { env: toolchain.env }));
      await copyProgram(toolchain, output, destination, libraryFolders(flags));
      await prune('programs', 50);
      await prune('objects', 50);
    });
  });
  return [{ suite, variant: toolchain.variant, folder }];
}

/**
 * Compiles `source` unless it, and every header it read last time, is as it was then.
 * @param {string} source
 * @param {string} object
 * @param {string[]} flags
 * @param {Toolchain} toolchain
 * @param {Log} log
 */
async function compile(source, object, flags, toolchain, log) {
  const depfile = `${object}.d`;
  const inputs = () => parseDepfile(fs.readFileSync(depfile, 'utf8'));
  const stamp = `${object}.inputs`;
  const state = () => digest(inputs().map(digestIfFile));
  if (fs.existsSync(stamp) && fs.readFileSync(stamp, 'utf8') === state()) return object;

  await rm(stamp, { force: true });
  await writeFile(depfile, '');
  const startedMs = fs.statSync(depfile).ctimeMs;
  const file = /^[-@]/.test(source) ? `./${source}` : source;
  const command = [
    ...toolchain.compiler,
    ...flags,
    '-MD',
    '-MT',
    'object',
    '-MF',
    depfile,
    '-c',
    file,
    '-o',
    object,
  ];
  const { output } = await perCore(() => {
    log(`Compiling ${source} for ${toolchain.label}`);
    return run(`${source}: does not compile for ${toolchain.label}`, command, {
      env: toolchain.env,
    });
  });
  if (output)
    output
      .trimEnd()
      .split('\n')
      .forEach((line) => log(line));

  // A file saved while the compiler ran may not be the one that it read.
  const settled = (/** @type {string} */ input) =>
    fs.existsSync(input) && fs.statSync(input).ctimeMs <= startedMs;
  if (inputs().every(settled)) await writeFile(stamp, state());
  return object;
}

/**
 * Compiles the source that tells reports the suite's name and flags.
 * @param {string} suite
 * @param {string[]} flags
 * @param {string} work
 * @param {Toolchain} toolchain
 */
async function writeIdentity(suite, flags, work, { cmake, compiler, env, variant }) {
  const stem = path.join(work, 'identity');
  const script = path.join(packageRoot, 'cmake/write_identity.cmake');
  await writeFile(`${stem}.txt`, flags.filter((flag) => !/\s/.test(flag)).join(' '));
  await run(`${script} failed`, [cmake, `-DNAME=${suite}`, `-DSTEM=${stem}`, '-P', script]);
  const threads = variant === 'threads' ? ['-pthread'] : [];
  await run(
    `${stem}.cpp: does not compile`,
    [...compiler, ...threads, '-c', `${stem}.cpp`, '-o', `${stem}.o`],
    { env },
  );
  return `${stem}.o`;
}
