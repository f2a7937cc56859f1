import path from 'node:path';
import { UserError } from '../../portable/errors.js';
import { assembleBundle } from './bundle.js';
import { planData } from './data.js';
import { checkOutput, deliver } from './deliver.js';
import { buildFiles } from './files.js';
import { sortFlags } from './flags.js';
import { coreModule } from './products.js';
import { buildProject } from './project.js';
import { settle } from './settle.js';
import { classifySources } from './sources.js';
import { toolchainFor, VARIANTS } from './toolchain.js';
import { neededVariants } from './variants.js';

/** @typedef {import('./toolchain.js').Variant} Variant */
/** @typedef {import('./bundle.js').Program} Program */

/**
 * @typedef {object} SuiteRequest
 * @property {string[]} sources C++ files, or one CMake project's folder
 * @property {string[]} [flags] for the compiler and the linker
 * @property {string[]} [data] files and folders that the suite reads
 * @property {Record<string, string>} [env] variables that the bundle keeps
 * @property {boolean} [threads] build the threads variant in place of the plain one
 * @property {('native' | 'wasm')[]} [kinds]
 * @property {string} [output] where to put the bundle; else it stays in the cache
 * @property {import('../setup/cache.js').Log} log
 */

/**
 * Builds a user's suite, as far as it has changed.
 * @param {SuiteRequest} request
 * @returns {Promise<string>} the bundle's folder
 */
export async function buildSuite({
  sources,
  flags = [],
  threads,
  kinds = ['native', 'wasm'],
  output,
  log,
  ...rest
}) {
  const input = classifySources(sources);
  const data = planData(rest.data ?? []);
  if (output !== undefined) checkOutput(output);
  const wasm = kinds.includes('wasm');
  /** @type {Variant[]} */
  const first = kinds.includes('native') ? ['native'] : [];
  if (wasm) first.push(threads ? 'threads' : 'plain');
  for (const variant of first) noteDroppedFlags(flags, variant, log);
  for (const variant of first) await toolchainFor(variant, log);

  /** @type {(variant: Variant, wanted?: (suite: string) => boolean) => Promise<Program[]>} */
  const build = async (variant, wanted = () => true) => {
    const [toolchain, sorted] = [await toolchainFor(variant, log), sortFlags(flags, variant)];
    return 'project' in input
      ? buildProject(input.project, sorted, toolchain, log, wanted)
      : buildFiles(input.files, sorted, toolchain, log);
  };

  const programs = (await settle(first.map((variant) => build(variant)))).flat();
  if (!programs.length) {
    throw new UserError(
      `${sources[0]}: declares no suite for these targets; call twintick_add_suite in its CMakeLists.txt`,
    );
  }
  const core = wasm ? await coreModule(await toolchainFor('plain', log), log) : undefined;
  if (wasm) {
    const needs = await needsOfSuites({ programs, core, data }, log);
    const wants = (/** @type {Variant} */ variant) => (/** @type {string} */ suite) =>
      Boolean(needs.get(suite)?.includes(variant));
    const further = VARIANTS.slice(2).filter(
      (variant) => !first.includes(variant) && [...needs.keys()].some(wants(variant)),
    );
    programs.push(
      ...(await settle(further.map((variant) => build(variant, wants(variant))))).flat(),
    );
  }
  const bundle = await assembleBundle({ programs, core, data, env: rest.env }, log);
  return output === undefined ? bundle : deliver(bundle, output, log);
}

/**
 * @param {string[]} flags
 * @param {Variant} variant
 * @param {import('../setup/cache.js').Log} log
 */
function noteDroppedFlags(flags, variant, log) {
  const { dropped } = sortFlags(flags, variant);
  const [here, there] = variant === 'native' ? ['native', 'wasm'] : ['wasm', 'native'];
  if (dropped.length)
    log(`Left out of the ${here} build, being ${there} only: ${dropped.join(' ')}`);
}

/**
 * Each suite's variants, from its native program, or from its module where there is none.
 * @param {import('./bundle.js').Contents} contents
 * @param {import('../setup/cache.js').Log} log
 */
async function needsOfSuites(contents, log) {
  /** @type {Map<string, Variant[]>} */
  const needs = new Map();
  for (const program of contents.programs) {
    if (needs.has(program.suite)) continue;
    const command =
      program.variant === 'native'
        ? [path.join(program.folder, 'program')]
        : [
            process.execPath,
            path.join(await assembleBundle({ ...contents, programs: [program] }, log), 'bench.js'),
          ];
    needs.set(program.suite, await neededVariants(program.suite, command, contents.data, log));
  }
  return needs;
}
