import { UserError } from '../../portable/errors.js';
import { findRevision } from '../builders/revision.js';
import { subjectOf } from '../builders/sources.js';
import { interruptSignal } from '../driver/session.js';
import { readResults } from '../files.js';
import { columnName, findTargets } from '../targets/index.js';
import { withSource } from './bundle.js';
import { bundlesFor, checkedBuilds } from './columns.js';
import { measureBundles } from './measure.js';
import { measureSides, targetsInLockStep } from './sides.js';

/** @import {Job} from './job.js' */

/** @param {string} name */
const isResults = (name) => subjectOf(name) === 'results';

/**
 * Both sides run now, in lock-step, on each target.
 * @param {Job} job
 */
async function compareLive(job) {
  const {
    names,
    versions: { base },
  } = job.sources;
  const found = targetsInLockStep(job.columns);
  const revision = base ? await findRevision(base, names) : undefined;
  const [oldSide, newSide] = base ? [job, job] : names.map((name) => withSource(job, name));
  const oldBuilds = await checkedBuilds(oldSide.sources, found);
  const newBuilds = await checkedBuilds(newSide.sources, found);
  if (base && newBuilds.some((build) => build.revision)) {
    throw new UserError('--build: REV= would give both sides of --base the same sources');
  }
  const bundles = [
    ...(await bundlesFor(oldSide, found, oldBuilds, { revision })),
    ...(await bundlesFor(newSide, found, newBuilds)),
  ];
  return job.outputs.open(await measureSides(job, found, bundles, interruptSignal()));
}

/**
 * Only targets of one name are compared, so measuring any other would be in vain.
 * @param {Job['core']} core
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

/**
 * At least one side is saved results, so the comparison is unpaired.
 * @param {Job} job
 */
async function compareSaved(job) {
  const { core, sources, outputs } = job;
  /** @type {import('../../portable/types.js').ResultsFile[]} */
  const files = await Promise.all(
    sources.names.map((name) =>
      isResults(name) ? readResults(core, name) : { name, content: '', fresh: true },
    ),
  );
  const live = files.find(({ fresh }) => fresh);
  if (live) {
    // A bad file is refused before the other side is built and measured.
    const [saved] = files.filter((file) => file !== live);
    const side = withSource(job, live.name);
    const found = findTargets(job.columns);
    const builds = await checkedBuilds(side.sources, found);
    const targets = targetsSharedWith(core, saved, found, builds);
    const bundles = await bundlesFor(side, targets, builds);
    outputs.check(bundles);
    live.content = await measureBundles(job, targets, bundles, interruptSignal());
  }
  return outputs.compare(files[0], files[1]);
}

/** @param {Job} job */
export async function compare(job) {
  const { sources, outputs } = job;
  outputs.check();
  const anySaved = !sources.versions.base && sources.names.some(isResults);
  return outputs.conclude(await (anySaved ? compareSaved(job) : compareLive(job)));
}
