import { statSync } from 'node:fs';
import { UserError } from '../../portable/errors.js';
import { findRevision } from '../builders/revision.js';
import { isSource, isSourceFile } from '../builders/sources.js';
import { interruptSignal } from '../driver/session.js';
import { isBundle, readResults } from '../files.js';
import { htmlReport } from '../page/html-report.js';
import { columnName, findTargets } from '../targets/index.js';
import { refuseIdleBuildFlags } from './bundle.js';
import { bundlesFor, checkedBuilds } from './columns.js';
import { checkOutputs, conclude, openMeasured } from './conclude.js';
import { measureBundles } from './run.js';
import { measureSides, targetsInLockStep } from './sides.js';

/** @import {Core} from '../../portable/core.js' */
/** @import {Invocation} from '../../portable/types.js' */

/**
 * Anything that is neither a folder nor C++ is read as results, whose reader can say what it is.
 * @param {string} input
 */
function isResults(input) {
  const isFolder = statSync(input, { throwIfNoEntry: false })?.isDirectory();
  return !isFolder && !isSourceFile(input);
}

/**
 * Both sides run now, in lock-step, on each target.
 * @param {Core} core
 * @param {Invocation} invocation
 */
async function compareLive(core, invocation) {
  const { base, inputs } = invocation;
  const found = targetsInLockStep(invocation);
  const revision = base ? await findRevision(base, inputs) : undefined;
  const [oldSources, newSources] = base ? [inputs, inputs] : inputs.map((input) => [input]);
  const oldBuilds = await checkedBuilds(invocation, oldSources, found);
  const newBuilds = await checkedBuilds(invocation, newSources, found);
  if (base && newBuilds.some((build) => build.revision)) {
    throw new UserError('--build: REV= would give both sides of --base the same sources');
  }
  const bundles = [
    ...(await bundlesFor(core, oldSources, invocation, found, { builds: oldBuilds, revision })),
    ...(await bundlesFor(core, newSources, invocation, found, { builds: newBuilds })),
  ];
  const content = await measureSides(core, invocation, found, bundles, interruptSignal());
  return conclude(openMeasured(core, content, invocation.out), invocation, {
    htmlReport,
    isSource,
  });
}

/**
 * Only targets of one name are compared, so measuring any other would be in vain.
 * @param {Core} core
 * @param {import('../../portable/types.js').ResultsFile} file
 * @param {import('../targets/target.js').AnyTarget[]} targets
 * @param {import('../builders/builds.js').Build[]} builds
 */
function targetsSharedWith(core, file, targets, builds) {
  const reports = core.open([file]);
  const saved = reports.targets();
  reports.release();
  const labels = builds.length ? builds.map(({ label }) => label) : [''];
  const shared = targets.filter(({ name }) =>
    labels.some((label) => saved.includes(columnName(name, label))),
  );
  if (shared.length > 0) return shared;
  throw new UserError(
    `${file.name} has only ${saved.join(', ')}; name one of them in --targets${saved.some((name) => name.includes('/')) ? ' and --build' : ''}`,
  );
}

/** @param {Invocation} invocation */
function refuseMeasuringFlags({ builds, plan }) {
  const { samples, iterations, counters } = plan.procedure;
  const flags = {
    build: builds.length,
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
  const { inputs } = invocation;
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
    const found = findTargets(invocation);
    const builds = await checkedBuilds(invocation, [live.name], found);
    const targets = targetsSharedWith(core, saved, found, builds);
    const bundles = await bundlesFor(core, [live.name], invocation, targets, { builds });
    checkOutputs(core, invocation, bundles);
    live.content = await measureBundles(core, invocation, targets, bundles, interruptSignal());
  } else {
    refuseMeasuringFlags(invocation);
  }
  return conclude(core.compare(files[0], files[1], invocation), invocation, {
    htmlReport,
    isSource,
  });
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
