import { realpathSync } from 'node:fs';
import path from 'node:path';
import { UserError } from '../../portable/errors.js';
import { unknownSuite } from '../builders/failures.js';
import { buildBuiltIn, buildSuite } from '../builders/index.js';
import { matchingFiles } from '../builders/patterns.js';
import { atRevision } from '../builders/revision.js';
import { builderOf } from '../builders/sources.js';
import { holdBundle } from '../bundle/hold.js';
import { cachePath, markUsed } from '../cache/entries.js';
import { Inputs } from '../cache/inputs.js';
import { isBundle, openBundle } from '../files.js';
import { isLocal } from '../targets/index.js';
import { log } from '../terminal/text.js';
import { isScript } from '../toolchain/languages.js';

/** @import {AnyTarget} from '../targets/target.js' */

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
 * @param {string[]} wanted
 * @param {AnyTarget[]} targets
 */
function withSuites(bundle, wanted, targets) {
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
 * @param {Pick<import('./job.js').Job, 'core' | 'plan' | 'sources'>} job
 * @param {AnyTarget[]} targets
 * @param {{build?: import('../builders/builds.js').Build, inputs?: Inputs,
 *   revision?: import('../git/checkout.js').Revision, profiled?: boolean}} how `inputs` is told
 *   what the build reads
 * @returns {Promise<import('../files.js').Bundle>}
 */
export async function bundleFor({ core, plan, sources }, targets, how) {
  const { build, revision, profiled, inputs = new Inputs() } = how;
  const { patterns, options, variables } = sources;
  const names = patterns ? matchingFiles(patterns) : sources.names;
  if (names.length === 1 && isBundle(names[0])) {
    const held = await holdBundle(names[0], cachePath('held'));
    if (held.origin) await markUsed(held.folder);
    return withSuites({ ...held, variables }, options.suites, targets);
  }
  const choosesSuites = names[0] && builderOf(names[0], options.make)?.configures;
  /** @type {import('../builders/user-suite.js').SuiteRequest} */
  const asked = {
    ...options,
    sources: names,
    buildFlags: build?.flags,
    buildDefinitions: build?.definitions,
    tools: build?.tools,
    tolerant: Boolean(build),
    profiled,
    inputs,
    log: build ? (line) => log(`${build.label}: ${line}`) : log,
  };
  const request = revision && names.length ? await atRevision(revision, asked, patterns) : asked;
  const surroundings = { variables, copies: new Map() };
  const needs = {
    kinds: targets.map((target) => target.build),
    demand: { selection: { core, plan }, pages: pagesFor(targets), surroundings },
  };
  const folder = await (names.length
    ? buildSuite({ ...request, ...needs, copies: surroundings.copies })
    : buildBuiltIn({ ...needs, log: request.log, profiled }, build));
  const stdin = options.stdin ? realpathSync(options.stdin) : undefined;
  const read = inputs.files.concat(stdin ?? []);
  const given = options.data.filter(path.isAbsolute).concat(stdin ?? []);
  const origins = { sources: read, locate: request.checkout?.locate };
  const bundle = { ...(await openBundle(folder)), ...surroundings, ...origins, stdin, given };
  return choosesSuites ? bundle : withSuites(bundle, options.suites, targets);
}

/**
 * Where scripts stand beside C++, `--make` builds their modules, and the rest is for the C++.
 * @param {string[]} names some of the sources
 * @param {import('./job.js').Sources} sources
 */
function optionsFor(names, { names: all, options }) {
  if (all.every(isScript) || !all.some(isScript)) return options;
  if (!names.every(isScript))
    return { ...options, make: options.programs.length ? options.make : '' };
  const none = { flags: [], nativeFlags: [], wasmFlags: [], suites: [], programs: [], preset: '' };
  const undefinedAll = { definitions: [], nativeDefinitions: [], wasmDefinitions: [] };
  return { ...options, ...none, ...undefinedAll, stdin: '', times: '', checksum: '' };
}

/**
 * The job for a part of its sources, such as one of two sides.
 * @template {Pick<import('./job.js').Job, 'sources'>} Job
 * @param {Job} job
 * @param {string | string[]} name
 */
export function withSource(job, name) {
  const names = [name].flat();
  const options = optionsFor(names, job.sources);
  return { ...job, sources: { ...job.sources, names, options, patterns: undefined } };
}
