import path from 'node:path';
import { quote } from 'shlex';
import { UserError } from '../../portable/errors.js';
import { assembleBundle } from '../bundle/assemble.js';
import { planData } from '../bundle/data.js';
import { checkOutput, deliver } from '../bundle/deliver.js';
import { withFootprints } from '../bundle/footprint.js';
import { Inputs } from '../cache/inputs.js';
import { refuseStrayInputs } from '../git/checkout.js';
import { folderWithGit } from '../git/git.js';
import { settle } from '../trees/settle.js';
import { buildVariants, firstVariants, wholeSelection } from './demand.js';
import { orFailure, settleFailures } from './failures.js';
import { rowsToBuildFor } from './listing.js';
import { describePrograms, programData, readPrograms } from './programs.js';
import { provenanceOf, treeStateOf } from './provenance.js';
import { forScripts, scriptBuilder } from './script/index.js';
import { classifySources } from './sources.js';
import { variantSettings } from './variant-settings.js';

/** @import {Log} from '../cache/entries.js' */
/** @import {Copies} from '../files.js' */

/**
 * @typedef {object} SuiteRequest
 * @property {string[]} sources C++ and C files, or one CMake project's folder
 * @property {string[]} [flags] for the compilers and linkers that know them
 * @property {string[]} [nativeFlags]
 * @property {string[]} [wasmFlags]
 * @property {string[]} [buildFlags] like `flags`, but after all the others
 * @property {string[]} [definitions] NAME=VALUE, for a project's CMake
 * @property {string[]} [nativeDefinitions]
 * @property {string[]} [wasmDefinitions]
 * @property {string[]} [buildDefinitions] like `definitions`, but after all the others
 * @property {string} [preset] the project's configure preset
 * @property {string[]} [suites] the executables of a project to build, if not all
 * @property {string[]} [programs] the values of `--program`; the next four go with them
 * @property {string} [make]
 * @property {string} [stdin]
 * @property {string} [times]
 * @property {string} [checksum]
 * @property {import('../toolchain/toolchain.js').Tools} [tools]
 * @property {boolean} [tolerant] a variant that does not build costs only its own cells
 * @property {boolean} [compared] it may be a side of a comparison
 * @property {boolean} [profiled] with what it takes to name the samples of a profiler
 * @property {string[]} [data] files and folders that the suite reads
 * @property {Record<string, string>} [env] variables that the bundle keeps
 * @property {boolean} [threads] build the threads variant in place of the plain one
 * @property {import('./demand.js').Kind[]} [kinds]
 * @property {import('./demand.js').Demand} [demand]
 * @property {Inputs} [inputs] is told what the build reads, even if it fails
 * @property {import('../git/checkout.js').Checkout} [checkout] of the revision that the sources are from
 * @property {Copies} [copies] gets those in which a project is built, for its processes
 * @property {string} [label] a name that the bundle keeps
 * @property {string} [output] where to put the bundle; else it stays in the cache
 * @property {Log} log
 */

/** Not without end, since a project may write one of its own inputs in every build. */
const ATTEMPTS = 3;

/**
 * If a file is saved during a build it builds again, or one target might get the old code and another
 * the new.
 * @template Built
 * @param {SuiteRequest} request
 * @param {(request: SuiteRequest & {inputs: Inputs}) => Promise<Built>} build
 */
async function whenSettled(request, build) {
  const { sources, data = [], log, inputs = new Inputs() } = request;
  inputs.add({
    named: [...sources, ...data].map(
      (name) => request.checkout?.locate(name) ?? path.resolve(name),
    ),
  });
  for (let attempt = 1; ; attempt++) {
    const startedMs = Date.now();
    const [built] = await Promise.allSettled([build({ ...request, inputs })]);
    if (inputs.settle(startedMs) || attempt === ATTEMPTS) {
      if (built.status === 'rejected') throw built.reason;
      return built.value;
    }
    log('A file has changed during the build; building again');
  }
}

/**
 * Builds a user's suite, as far as it has changed.
 * @param {SuiteRequest} request
 * @returns {Promise<string>} the bundle's folder
 */
export async function buildSuite(request) {
  const { output, log } = request;
  if (output !== undefined) checkOutput(output);
  const bundle = await whenSettled(request, buildOnce);
  return output === undefined ? bundle : deliver(bundle, output, log);
}

/**
 * Builds what the sources ship. A variant that does not build gives a failure.
 * @param {SuiteRequest} asked
 * @returns {Promise<import('../trees/program.js').Program[]>} for `shippedIn`
 */
export function buildShipped({ make, suites = [], ...asked }) {
  // Only a file's name tells what of a command's work is meant.
  const named =
    make && suites.length
      ? { programs: suites.map((name) => `${name}=${quote(name)}`) }
      : { suites };
  return whenSettled(
    { ...asked, make, ...named, tolerant: true, tools: { ...asked.tools, bare: true } },
    async (request) => {
      const { first, buildVariant } = planBuild(request);
      const variants = await settle(first.map((variant) => buildVariant(variant)));
      if (request.checkout) refuseStrayInputs(request.checkout, request.inputs.read, request.data);
      return variants.flatMap(({ built }) => built);
    },
  );
}

/**
 * Flags that make `__FILE__` relative, so that it leads to the process's own copy of `--data`, and so
 * that what ships has the same size in any folder.
 * @param {SuiteRequest} request
 */
function relativeFileNames({ data = [], checkout, tools }) {
  if (!tools?.bare && data.every((given) => path.isAbsolute(given))) return [];
  const folders = [[process.cwd(), '']];
  if (checkout) folders.push([checkout.folder, path.relative('', checkout.revision.repository)]);
  return folders.map(([from, to]) => `-fmacro-prefix-map=${from}/=${to && `${to}/`}`);
}

/**
 * Finds the builder, and refuses the options that it has no use for.
 * @param {SuiteRequest & {inputs: Inputs}} asked
 */
function planBuild(asked) {
  const { builder, accepted } = classifySources(asked.sources, asked.make);
  const request = builder === scriptBuilder ? forScripts(asked) : asked;
  const { make = '', threads, kinds = ['native', 'wasm'], demand, inputs, log } = request;
  const executables = readPrograms(request);
  const { definitions = [], suites = [], copies = new Map() } = request;
  if (definitions.length && !builder.configures) {
    throw new UserError(
      `-D${definitions[0]}: this is for a project's CMake; a macro for the compiler follows --`,
    );
  }
  const { nativeDefinitions: native = [], wasmDefinitions: wasm = [], preset = '' } = request;
  if ((preset || native.length || wasm.length) && !builder.configures) {
    throw new UserError("--preset, --native-define and --wasm-define are for a project's CMake");
  }
  if (suites.length && !builder.configures) {
    throw new UserError('--suite: source files make one suite; it picks among those of a project');
  }
  const { settingsOf, memory64 } = variantSettings(request, kinds, builder.place);
  const first = firstVariants(kinds, threads);
  const prefixFlags = relativeFileNames(request);
  const settings = {
    preset,
    both: definitions,
    native,
    wasm,
    last: request.buildDefinitions ?? [],
  };
  const frontEnd = !demand && !request.tools?.bare && (suites.length > 0 || !executables.length);
  const common = {
    prefixFlags,
    settings,
    suites,
    programs: executables,
    make,
    frontEnd,
    compared: request.compared,
    data: request.data ?? [],
    checkout: request.checkout,
    origin: request.checkout?.revision.repository ?? folderWithGit(accepted[0]) ?? process.cwd(),
    inputs,
    copies,
    log,
  };

  /**
   * @param {string} variant
   * @param {string[]} [names] of the suites, if not all
   */
  const buildVariant = async (variant, names) => {
    const { toolchain, flags } = await settingsOf(variant, names ? () => {} : log);
    const job = { ...common, toolchain, flags, leads: variant === first[0] };
    const building = builder.build(accepted, job, names);
    return {
      toolchain,
      built: await (request.tolerant ? orFailure(building, toolchain) : building),
    };
  };
  return { builder, executables, first, memory64, copies, buildVariant };
}

/**
 * @param {SuiteRequest & {inputs: Inputs}} request
 */
async function buildOnce(request) {
  const { sources, env, demand, inputs, log } = request;
  const { builder, executables, first, memory64, copies, buildVariant } = planBuild(request);
  const tree = request.checkout ? undefined : treeStateOf(sources[0], log);
  // A script keeps its data among its other files.
  const ofScripts = builder === scriptBuilder;
  const data = executables.length
    ? programData(request, executables)
    : planData(ofScripts ? [] : (request.data ?? []), request.checkout?.locate);
  inputs.add({ files: data?.files.map(({ source }) => source) });
  /** @type {Parameters<typeof buildVariants>[1]} */
  const build = async (variant, names) => {
    const { toolchain, built } = await buildVariant(variant, names);
    const described = await describePrograms(built, executables, toolchain, request);
    return withFootprints(described, !demand?.selection.plan.list && !request.profiled, log);
  };
  // Configuring for wasm is slow, and a mistake should not have to wait for it.
  if (builder.configures && first.length > 1) await build(first[0], []);
  const contents = { data, env, memory64 };
  /** @type {Parameters<typeof buildVariants>[2]} */
  const rowsOf = async (built) => {
    // A program's rows all ask for the plain variant.
    const ofPrograms = built.flatMap(({ suite, whole }) =>
      whole ? { benchmark: { suite }, variant: 'plain' } : [],
    );
    const ofSuites = built.filter(({ whole }) => !whole);
    const selection = demand?.selection ?? (await wholeSelection(log));
    const surroundings = { ...demand?.surroundings, copies };
    if (selection.plan.list) return [];
    if (!ofSuites.length) return ofPrograms;
    return [
      ...ofPrograms,
      ...(await rowsToBuildFor(ofSuites, selection, contents, surroundings, log)),
    ];
  };
  const attempted = await (ofScripts ? build('plain') : buildVariants(first, build, rowsOf));
  const programs = settleFailures(attempted, log);
  if (!programs.length) {
    throw new UserError(
      `${sources[0]}: declares no suite for these targets; call twintick_add_suite in its CMakeLists.txt`,
    );
  }
  if (request.checkout) refuseStrayInputs(request.checkout, inputs.read, request.data);
  const provenance = provenanceOf(request, { tree: await tree, files: inputs.read, data });
  return assembleBundle({ ...contents, provenance, programs, pages: demand?.pages ?? 'all' }, log);
}
