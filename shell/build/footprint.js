// What a suite adds to an empty one in the same build.

import { readdirSync, readFileSync, statSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { join } from 'shlex';
import { cachePath, fillOnce, prune } from '../setup/cache.js';
import { digest } from '../setup/digest.js';
import { ToolError } from '../setup/run.js';
import { measureCode } from './code-size.js';
import { buildFiles } from './files.js';
import { sortFlags } from './flags.js';
import { Inputs } from './inputs.js';
import { linkOf } from './link.js';
import { recipeFor } from './recipe.js';

/** @import {Program} from './program.js' */
/** @typedef {Pick<import('./user-suite.js').Job, 'toolchain' | 'frontEnd' | 'log'>} Job */

const GOOGLE = `#include <benchmark/benchmark.h>
static void empty(benchmark::State& state) { for (auto _ : state) {} }
BENCHMARK(empty);
`;

/** One benchmark that does nothing, so that the code which registers and runs it is not counted. */
const EMPTY_SUITES = {
  twintick: `#include <twintick/twintick.h>
static void empty(twintick::State& state) { for (auto _ : state) {} }
TWINTICK_BENCHMARK("empty", empty);
`,
  google: GOOGLE,
  google_main: `${GOOGLE}BENCHMARK_MAIN();\n`,
};

/**
 * @param {string} key
 * @param {import('../setup/cache.js').Log} log
 * @param {(folder: string) => Promise<Record<string, number>>} measure
 * @returns {Promise<Record<string, number>>}
 */
async function measureOnce(key, log, measure) {
  const place = await fillOnce(cachePath('sizes', key), log, async (folder) => {
    await writeFile(path.join(folder, 'sizes.json'), JSON.stringify(await measure(folder)));
    await prune('sizes', 200);
  });
  return JSON.parse(readFileSync(path.join(place, 'sizes.json'), 'utf8'));
}

/**
 * It depends on the flags and not on the suite, so an edit does not build it again.
 * @param {import('./link.js').Link} link
 * @param {Job} job
 */
async function emptySizes({ flags: all, api }, { toolchain, frontEnd, log }) {
  const flags = sortFlags(all.filter(([name]) => !name.startsWith('-l')));
  const recipe = await recipeFor(toolchain, frontEnd, log);
  return measureOnce(digest(recipe, flags, EMPTY_SUITES[api]), log, async (folder) => {
    const source = path.join(folder, 'empty.cpp');
    await writeFile(source, EMPTY_SUITES[api]);
    const job = {
      toolchain,
      flags,
      definitions: [],
      suites: [],
      leads: true,
      frontEnd,
      inputs: new Inputs(),
      log() {},
    };
    try {
      return await measureCode((await buildFiles([source], job))[0].folder);
    } catch (error) {
      if (!(error instanceof ToolError) || error.signal) throw error;
      log(`note: no sizes for ${toolchain.label}, as an empty suite does not build with its flags`);
      return {};
    }
  });
}

/**
 * @param {Program} program
 * @param {Job} job
 */
async function figuresOf(program, job) {
  const [own, empty] = await Promise.all([
    measureOnce(digest(program.folder), job.log, () => measureCode(program.folder)),
    emptySizes(linkOf(program), job),
  ]);
  return Object.keys(own)
    .filter((name) => name in empty)
    .map((name) => ({ name, value: Math.max(own[name] - empty[name], 0) }));
}

/**
 * Adds what a bundle tells of each program.
 * @param {Program[]} programs
 * @param {Job} job
 * @param {boolean} sized whether the sizes are wanted too
 * @returns {Promise<Program[]>}
 */
export function withFootprints(programs, job, sized) {
  const describe = async (/** @type {Program} */ program) => {
    const { suite, variant, folder, failure } = program;
    if (failure) return program;
    const file = readdirSync(folder).find((name) => /^program$|\.wasm$/.test(name)) ?? '';
    const module = {
      suite,
      variant,
      bytes: statSync(path.join(folder, file)).size,
      link_flags: join(linkOf(program).flags.flat()),
      figures: sized ? await figuresOf(program, job) : [],
    };
    return { ...program, module };
  };
  return Promise.all(programs.map(describe));
}
