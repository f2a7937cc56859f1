// From --targets to lanes.

import { suitesOf } from '../agent/manifest.js';
import { processorToPin } from '../driver/machine.js';
import { UserError } from '../errors.js';
import { log } from '../terminal/text.js';
import { BrowserTarget } from './browser.js';
import { MissingTarget } from './find-browser.js';
import { nativeTarget } from './native.js';
import { nodeTarget } from './node.js';
import { outputRelay } from './output.js';

/** @import {Invocation} from '../core/types.js' */
/** @import {Bundle} from '../files.js' */
/** @import {Settings, Target} from './target.js' */

/** @type {Map<string, (settings: Settings) => Target>} */
const KINDS = new Map([
  ['native', nativeTarget],
  ['node', (settings) => nodeTarget(settings)],
  ['chromium', (settings) => new BrowserTarget('chromium', settings)],
  ['firefox', (settings) => new BrowserTarget('firefox', settings)],
]);
const DEFAULT_TARGETS = ['native', 'node', 'chromium', 'firefox'];
const MAX_TARGETS = 32;

/**
 * `[LABEL=]KIND [FLAG...]`. Without a label, the column is named by the whole of it.
 * @param {string} text
 */
function parseTarget(text) {
  const [, label, rest] = /^(?:([^\s=:]+)=)?(.*)$/s.exec(text.trim()) ?? [];
  const [kind, ...flags] = rest.trim().split(/\s+/);
  return { name: label ?? [kind, ...flags].join(' '), kind, flags };
}

/**
 * Checks the targets and finds their programs. Nothing is started.
 * @param {Invocation} invocation
 * @returns {Target[]}
 */
export function findTargets({ targets, clock }) {
  const named = targets.flatMap((list) => list.split(','));
  const specs = (named.length > 0 ? named : DEFAULT_TARGETS).map(parseTarget);
  if (specs.length > MAX_TARGETS) throw new UserError(`--targets: more than ${MAX_TARGETS}`);
  return specs.flatMap(({ name, kind, flags }, index) => {
    const make = KINDS.get(kind);
    if (!make) {
      const known = [...KINDS.keys()].join(', ');
      throw new UserError(`--targets: unknown target '${kind}'; choose from ${known}`);
    }
    if (specs.findIndex((spec) => spec.name === name) < index) {
      throw new UserError(`--targets: '${name}' is named twice; label one, as in again=${kind}`);
    }
    try {
      return [make({ name, flags, clock, pinCpu: processorToPin, onOutput: outputRelay(name) })];
    } catch (error) {
      if (named.length > 0 || !(error instanceof MissingTarget)) throw error;
      log(`note: ${error.message}`);
      return [];
    }
  });
}

/**
 * The targets that all the bundles were built for.
 * @param {Target[]} targets
 * @param {Bundle[]} bundles
 * @param {Invocation} invocation
 */
export function runnable(targets, bundles, invocation) {
  const kept = targets.filter(({ name, build }) => {
    const lacking = bundles.find(({ manifest }) => suitesOf(manifest, build).length === 0);
    if (!lacking) return true;
    const message = `${lacking.folder} has no ${build} build, which target ${name} needs`;
    if (invocation.targets.length > 0) throw new UserError(message);
    log(`note: ${message}`);
    return false;
  });
  if (kept.length === 0) throw new UserError('no target can run this bundle');
  return kept;
}

/**
 * @param {Target} target
 * @param {Bundle} bundle
 * @param {string} [name]
 * @returns {import('../driver/drive.js').Lane}
 */
export function laneFor(target, bundle, name = target.name) {
  return {
    name,
    suites: suitesOf(bundle.manifest, target.build),
    launch: (action) => target.launch(bundle, action),
  };
}

/** @param {Target[]} targets */
export function shutDown(targets) {
  return Promise.all(targets.map((target) => target.shutDown?.()));
}
