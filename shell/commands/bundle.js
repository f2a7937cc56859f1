import { UserError } from '../../portable/errors.js';
import { unknownSuite } from '../builders/failures.js';
import { buildBuiltIn, buildSuite } from '../builders/index.js';
import { atRevision } from '../builders/revision.js';
import { builderOf } from '../builders/sources.js';
import { holdBundle } from '../bundle/hold.js';
import { cachePath, markUsed } from '../cache/entries.js';
import { Inputs } from '../cache/inputs.js';
import { isBundle, openBundle } from '../files.js';
import { namedVariables } from '../inputs/index.js';
import { isLocal } from '../targets/index.js';
import { log } from '../terminal/text.js';
import { wordsOf } from '../toolchain/flags.js';

/** @import {Invocation} from '../../portable/types.js' */
/** @import {Build} from '../builders/builds.js' */
/** @import {AnyTarget} from '../targets/target.js' */

/**
 * What the command line says about building.
 * @param {Invocation} invocation
 * @param {Build} [build]
 */
export function buildOptions(invocation, build) {
  const { compiler_flags, native_flags, wasm_flags, definitions, suites, data, threads } =
    invocation;
  return {
    flags: compiler_flags,
    nativeFlags: native_flags.flatMap((text) => wordsOf(text, '--native-flags')),
    wasmFlags: wasm_flags.flatMap((text) => wordsOf(text, '--wasm-flags')),
    buildFlags: build?.flags ?? [],
    definitions: [...definitions, ...(build?.definitions ?? [])],
    suites,
    data,
    threads,
  };
}

/**
 * @param {AnyTarget[]} targets
 * @returns {import('../bundle/assemble.js').Pages}
 */
function pagesFor(targets) {
  if (!targets.every(isLocal)) return 'all';
  return targets.some((target) => target.needsTab) ? 'tab' : 'none';
}

/**
 * Leaves a bundle the suites that `--suite` names.
 * @param {import('../files.js').Bundle} bundle
 * @param {Invocation} invocation
 * @param {AnyTarget[]} targets
 */
function withSuites(bundle, { suites: wanted }, targets) {
  if (!wanted.length) return bundle;
  if (!targets.every(isLocal))
    throw new UserError("--suite: a remote browser runs a bundle's whole page; use --filter");
  const known = bundle.manifest.suites.map(({ name }) => name);
  const unknown = wanted.find((name) => !known.includes(name));
  if (unknown !== undefined) throw unknownSuite(unknown, known);
  const suites = bundle.manifest.suites.filter(({ name }) => wanted.includes(name));
  return { ...bundle, manifest: { ...bundle.manifest, suites } };
}

/**
 * The bundle that the sources stand for, built as far as the selected rows and the targets need.
 * @param {import('../../portable/core.js').Core} core
 * @param {string[]} sources none for the built-in suites; or a bundle, a project, or source files
 * @param {Invocation} invocation
 * @param {AnyTarget[]} targets
 * @param {Inputs} [inputs] is told what the build reads
 * @param {{build?: Build, revision?: import('../git/checkout.js').Revision, profiled?: boolean}} [how]
 * @returns {Promise<import('../files.js').Bundle>}
 */
export async function bundleFor(
  core,
  sources,
  invocation,
  targets,
  inputs = new Inputs(),
  how = {},
) {
  const { build, revision, profiled } = how;
  const variables = namedVariables(invocation);
  if (sources.length === 1 && isBundle(sources[0])) {
    const held = await holdBundle(sources[0], cachePath('held'));
    if (held.origin) await markUsed(held.folder);
    return withSuites({ ...held, variables }, invocation, targets);
  }
  const choosesSuites = sources[0] && builderOf(sources[0])?.configures;
  /** @type {import('../builders/user-suite.js').SuiteRequest} */
  const asked = {
    sources,
    ...buildOptions(invocation, build),
    tools: build?.tools,
    tolerant: Boolean(build),
    profiled,
    inputs,
    log: build ? (line) => log(`${build.label}: ${line}`) : log,
  };
  const request = revision && sources.length ? await atRevision(revision, asked) : asked;
  const surroundings = { variables, copies: new Map() };
  const needs = {
    kinds: targets.map((target) => target.build),
    demand: { selection: { core, plan: invocation.plan }, pages: pagesFor(targets), surroundings },
  };
  const folder = await (sources.length
    ? buildSuite({ ...request, ...needs, copies: surroundings.copies })
    : buildBuiltIn({ ...needs, log: request.log, profiled }, build));
  const bundle = { ...(await openBundle(folder)), ...surroundings, sources: inputs.files };
  return choosesSuites ? bundle : withSuites(bundle, invocation, targets);
}

/**
 * Flags that would be dropped in silence would make a figure look like what it is not.
 * @param {Invocation} invocation
 * @param {boolean} building whether any input is built from source
 */
export function refuseIdleBuildFlags(invocation, building) {
  if (building) return;
  const { threads, ...lists } = { ...buildOptions(invocation), suites: [] };
  if (threads || Object.values(lists).some((list) => list.length > 0)) {
    throw new UserError('compiler flags, -D, --data and --threads need source files to build');
  }
  if (invocation.watch) throw new UserError('--watch needs source files or a project to watch');
}
