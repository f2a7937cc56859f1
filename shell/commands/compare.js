import { statSync } from 'node:fs';
import { languageOf } from '../build/sources.js';
import { interruptSignal, measure } from '../driver/session.js';
import { UserError } from '../../portable/errors.js';
import { isBundle, readResults } from '../files.js';
import { htmlReport } from '../page/html-report.js';
import { findTargets, isLocal, columnFor, runnable, shutDown } from '../targets/index.js';
import { bundleFor, refuseIdleBuildFlags } from './bundle.js';
import { checkOutputs, conclude, openMeasured } from './conclude.js';
import { measureBundle } from './run.js';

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
  const found = findTargets(invocation);
  if (!found.every(isLocal)) {
    throw new UserError(
      'a webdriver: target cannot measure two sides in lock-step; ' +
        'save one side with twintick run --out FILE, and compare with that file',
    );
  }
  const oldBundle = await bundleFor(core, [invocation.inputs[0]], invocation, found);
  const newBundle = await bundleFor(core, [invocation.inputs[1]], invocation, found);
  checkOutputs(core, invocation, [oldBundle, newBundle]);
  const targets = runnable(found, [oldBundle, newBundle], invocation);
  const sides = targets.map(({ name }) => ({
    target: name,
    old_side: `${name} (old)`,
    new_side: `${name} (new)`,
  }));
  const columns = targets.flatMap((target, index) => [
    columnFor(target, oldBundle, sides[index].old_side),
    columnFor(target, newBundle, sides[index].new_side),
  ]);
  const session = { columns, sides, lockstep: true, shutDown: () => shutDown(targets) };
  const content = await measure(core, invocation, session, interruptSignal());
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
  return inputs.some(isResults) ? compareSaved(core, invocation) : compareLive(core, invocation);
}
