// From --targets to columns.

import { UserError } from '../../portable/errors.js';
import { holdsScripts, suitesOf } from '../../portable/manifest.js';
import { processorToPin } from '../driver/machine.js';
import { privateFolderFor } from '../inputs/private-folder.js';
import { launchInCopy } from '../inputs/working-copies.js';
import { log } from '../terminal/text.js';
import { BrowserTarget } from './browser.js';
import { bunTarget } from './bun.js';
import { parseEndpoint, WEBDRIVER } from './endpoint.js';
import { MissingTarget } from './find-browser.js';
import { nativeTarget } from './native.js';
import { nodeTarget } from './node.js';
import { outputRelay } from './output.js';

/** @import {Invocation} from '../../portable/types.js' */
/** @import {Bundle} from '../files.js' */
/** @import {AnyTarget, Settings, Target} from './target.js' */

/** @typedef {Pick<Invocation, 'targets' | 'clock' | 'capabilities' | 'host' | 'port'>} Columns as they are asked for */

/** @typedef {(kind: string, make: (settings: Settings) => Target, settings: Settings) => Target} Adapter */

/** @type {Map<string, (settings: Settings) => Target>} */
const KINDS = new Map([
  ['native', nativeTarget],
  ['node', (settings) => nodeTarget(settings)],
  ['chromium', (settings) => new BrowserTarget('chromium', settings)],
  ['firefox', (settings) => new BrowserTarget('firefox', settings)],
  ['bun', bunTarget],
]);
const DEFAULT_TARGETS = ['native', 'node', 'chromium', 'firefox'];
const MAX_TARGETS = 32;

/**
 * `[LABEL=]KIND [FLAG...]`. Without a label, the column is named by the whole of it.
 * @param {string} text
 * @param {string} capabilities
 */
function parseTarget(text, capabilities) {
  const [, label, rest] = /^(?:([^\s=:]+)=)?(.*)$/s.exec(text.trim()) ?? [];
  const [kind, ...flags] = rest.trim().split(/\s+/);
  if (!kind.startsWith(WEBDRIVER))
    return { name: label ?? [kind, ...flags].join(' '), kind, flags };
  if (flags.length > 0) {
    throw new UserError('--targets: webdriver: takes no flags; put them in --capabilities');
  }
  const endpoint = parseEndpoint(kind.slice(WEBDRIVER.length), capabilities);
  return { name: label ?? endpoint.name, kind: endpoint.name, flags, endpoint };
}

/** @param {string} kind */
function refuseKind(kind) {
  const known = [...KINDS.keys(), `${WEBDRIVER}URL`].join(', ');
  // A mistyped URL may hold a password.
  const shown = kind.replace(/^.*@/, '***@').replace(/(:\/\/).*/, '$1...');
  return new UserError(`--targets: unknown target '${shown}'; choose from ${known}`);
}

/**
 * The builds that targets load, each with the name of its first target. Nothing is looked for.
 * @param {string[]} targets as `Columns` has them, or `wasm` for any engine
 */
export function kindsOf(targets) {
  /** @type {Map<'native' | 'wasm', string>} */
  const kinds = new Map();
  for (const text of targets.length
    ? targets.flatMap((list) => list.split(','))
    : ['native', 'wasm']) {
    const { name, kind, endpoint } = parseTarget(text, '');
    if (kind !== 'wasm' && !KINDS.has(kind) && !endpoint) throw refuseKind(kind);
    const build = kind === 'native' ? 'native' : 'wasm';
    if (!kinds.has(build)) kinds.set(build, name);
  }
  return kinds;
}

/**
 * Checks the targets and finds their programs. Nothing is started.
 * @param {Columns} columns
 * @param {Adapter} [adapt] makes each local one
 * @returns {AnyTarget[]}
 */
export function findTargets({ targets, clock, capabilities, host }, adapt) {
  const named = targets.flatMap((list) => list.split(','));
  const texts = named.length > 0 ? named : DEFAULT_TARGETS;
  const specs = texts.map((text) => parseTarget(text, capabilities));
  if (specs.length > MAX_TARGETS) throw new UserError(`--targets: more than ${MAX_TARGETS}`);
  const found = specs.flatMap(({ name, kind, flags, endpoint }, index) => {
    const make = KINDS.get(kind);
    if (!make && !endpoint) throw refuseKind(kind);
    if (specs.findIndex((spec) => spec.name === name) < index) {
      throw new UserError(`--targets: '${name}' is named twice; label one, as in again=${kind}`);
    }
    if (!make) return /** @type {AnyTarget[]} */ ([{ name, build: 'wasm', endpoint }]);
    try {
      const settings = { name, flags, clock, pinCpu: processorToPin, onOutput: outputRelay(name) };
      return [adapt ? adapt(kind, make, settings) : make(settings)];
    } catch (error) {
      if (named.length > 0 || !(error instanceof MissingTarget)) throw error;
      log(`note: ${error.message}`);
      return [];
    }
  });
  if ((capabilities || host) && found.every(isLocal)) {
    throw new UserError(`--capabilities and --host need a ${WEBDRIVER}URL among the --targets`);
  }
  return found;
}

/**
 * @param {AnyTarget} target
 * @returns {target is Target}
 */
export function isLocal(target) {
  return 'launch' in target;
}

/**
 * Scripts have no native column.
 * @param {Bundle} bundle
 * @param {Target['build']} build
 */
export function isMeantFor({ manifest }, build) {
  return build === 'wasm' || !holdsScripts(manifest);
}

/**
 * The targets that all the bundles were built for.
 * @template {AnyTarget} T
 * @param {T[]} targets
 * @param {Bundle[]} bundles
 * @param {Columns} columns
 */
export function runnable(targets, bundles, columns) {
  const kept = targets.filter(({ name, build }) => {
    const meant = bundles.filter((bundle) => isMeantFor(bundle, build));
    const lacking = meant.find(({ manifest }) => suitesOf(manifest, build).length === 0);
    if (meant.length === 0 && columns.targets.length > 0)
      throw new UserError(`--targets: a script runs only in an engine, and not on ${name}`);
    if (!lacking) return meant.length > 0;
    const message = `${lacking.origin ?? lacking.folder} has no ${build} build, which target ${name} needs`;
    if (columns.targets.length > 0) throw new UserError(message);
    log(`note: ${message}`);
    return false;
  });
  if (kept.length === 0) throw new UserError('no target can run this bundle');
  return kept;
}

/**
 * @param {string} target
 * @param {string} [build] its label
 */
export function columnName(target, build) {
  return build ? `${target}/${build}` : target;
}

/**
 * @param {Target} target
 * @param {Bundle} bundle
 * @param {string} [name]
 * @returns {import('../../portable/drive.js').Column}
 */
export function columnFor(target, bundle, name = columnName(target.name, bundle.build)) {
  return {
    name,
    build: bundle.build,
    runs_on: bundle.build && target.name,
    suites: suitesOf(bundle.manifest, target.build),
    provenance: bundle.manifest.provenance,
    launch(action) {
      /** @param {import('../files.js').Loan} [loan] */
      const launch = (loan) => target.launch(loan ? { ...bundle, loan } : bundle, action);
      const copy = privateFolderFor(bundle, action) ?? bundle.copies?.get(action.variant);
      return copy ? launchInCopy(copy, target.build, launch) : launch();
    },
  };
}

/** @param {Target[]} targets */
export function shutDown(targets) {
  return Promise.all(targets.map((target) => target.shutDown?.()));
}
