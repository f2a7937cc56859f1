import { statSync } from 'node:fs';
import { languageOf } from '../build/sources.js';
import { interruptSignal } from '../driver/session.js';
import { UserError } from '../../portable/errors.js';
import { isBundle, readResults } from '../files.js';
import { htmlReport } from '../page/html-report.js';
import { findTargets } from '../targets/index.js';
import { bundleFor, refuseIdleBuildFlags } from './bundle.js';
import { checkOutputs, conclude, openMeasured } from './conclude.js';
import { measureBundle } from './run.js';
import { measureSides, targetsInLockStep } from './sides.js';

/** @import {Core} from '../../portable/core.js' */
/** @import {Invocation} from '../../portable/types.js' */

/**
 * Anything that is neither a folder nor C++ is read as results, whose reader can say what it is.
 * @param {string} input
 */
function isResults(input) {
  const isFolder = statSync(input, { throwIfNoEntry: false })?.isDirectory();
  return !isFolder && !languageOf(input);
}

/**
 * Both sides run now, in lock-step, on each target.
 * @param {Core} core
 * @param {Invocation} invocation
 */
async function compareLive(core, invocation) {
  const { base, inputs } = invocation;
  const found = targetsInLockStep(invocation);
  if (base) throw new UserError('--base is not there yet');
  const [oldSources, newSources] = base ? [inputs, inputs] : inputs.map((input) => [input]);
  const bundles = [
    await bundleFor(core, oldSources, invocation, found),
    await bundleFor(core, newSources, invocation, found),
  ];
  const content = await measureSides(core, invocation, found, bundles, interruptSignal());
  return conclude(openMeasured(core, content, invocation.out), invocation, { htmlReport });
}

/**
 * Only targets of one name are compared, so measuring any other would be in vain.
 * @param {Core} core
 * @param {import('../../portable/types.js').ResultsFile} file
 * @param {import('../targets/target.js').AnyTarget[]} targets
 */
function targetsSharedWith(core, file, targets) {
  const reports = core.open([file]);
  const saved = reports.targets();
  reports.release();
  const shared = targets.filter(({ name }) => saved.includes(name));
  if (shared.length > 0) return shared;
  throw new UserError(`${file.name} has only ${saved.join(', ')}; name one of them in --targets`);
}

/** @param {Invocation} invocation */
function refuseMeasuringFlags({ targets, plan }) {
  const { samples, iterations, counters } = plan.procedure;
  const flags = {
    targets: targets.length,
    rounds: plan.rounds,
    all: plan.all,
    samples,
    iterations,
    counters,
  };
  const [given] = Object.entries(flags).find(([, value]) => value) ?? [];
  if (given) throw new UserError(`--${given} needs a side to measure, not two files`);
}

/**
 * At least one side is saved results, so the comparison is unpaired.
 * @param {Core} core
 * @param {Invocation} invocation
 */
async function compareSaved(core, invocation) {
  const { inputs, plan } = invocation;
  /** @type {import('../../portable/types.js').ResultsFile[]} */
  const files = await Promise.all(
    inputs.map((name) =>
      isResults(name) ? readResults(core, name) : { name, content: '', fresh: true },
    ),
  );
  const live = files.find(({ fresh }) => fresh);
  if (live) {
    // A bad file is refused before the other side is built and measured.
    const [saved] = files.filter((file) => file !== live);
    const targets = targetsSharedWith(core, saved, findTargets(invocation));
    const bundle = await bundleFor(core, [live.name], invocation, targets);
    checkOutputs(core, invocation, [bundle]);
    live.content = await measureBundle(core, invocation, targets, bundle, interruptSignal());
  } else {
    refuseMeasuringFlags(invocation);
  }
  return conclude(core.compare(files[0], files[1], plan), invocation, { htmlReport });
}

/**
 * @param {Core} core
 * @param {Invocation} invocation
 */
export async function compare(core, invocation) {
  const { inputs } = invocation;
  refuseIdleBuildFlags(invocation, !inputs.every((input) => isResults(input) || isBundle(input)));
  checkOutputs(core, invocation);
  const anySaved = !invocation.base && inputs.some(isResults);
  return anySaved ? compareSaved(core, invocation) : compareLive(core, invocation);
}
