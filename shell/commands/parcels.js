// The columns of `twintick size`: for each target and build, the files that ship.

import path from 'node:path';
import { UserError } from '../../portable/errors.js';
import { readBuilds } from '../builders/builds.js';
import { matchingFiles } from '../builders/patterns.js';
import { atRevision, findRevision } from '../builders/revision.js';
import { subjectOf } from '../builders/sources.js';
import { buildShipped } from '../builders/user-suite.js';
import { planData } from '../bundle/data.js';
import { isBelow } from '../inputs/host-files.js';
import { builtParcels } from '../size/built-files.js';
import { isScript } from '../size/read.js';
import { kindsOf } from '../targets/index.js';
import { log } from '../terminal/text.js';
import { shippedIn } from '../trees/shipped.js';

/** @import {Build} from '../builders/builds.js' */
/** @import {Revision} from '../git/checkout.js' */
/** @import {Parcel} from '../size/built-files.js' */
/** @import {Job, Sources} from './job.js' */

/**
 * The name of the column of each kind that is wanted. All engines load the same module.
 * @typedef {Map<import('../builders/demand.js').Kind, string>} Wanted
 */

/**
 * @param {Sources} sources
 * @param {Wanted} wanted
 * @param {{build?: Build, revision?: Revision, isLenient: boolean}} how `isLenient`: a target that does
 *   not build is left out
 * @returns {Promise<Parcel[]>}
 */
async function buildParcels({ names, patterns, options }, wanted, { build, revision, isLenient }) {
  const asked = {
    ...options,
    sources: patterns ? matchingFiles(patterns) : names,
    buildFlags: build?.flags,
    buildDefinitions: build?.definitions,
    tools: build?.tools,
    kinds: [...wanted.keys()],
    log: build ? (/** @type {string} */ line) => log(`${build.label}: ${line}`) : log,
  };
  const earlier = revision && (await atRevision(revision, asked, patterns));
  const request = earlier ?? asked;
  const programs = await buildShipped(request);
  const checkout = earlier?.checkout;
  // Both sides have to call a file the same.
  const nameOf = (/** @type {string} */ file) =>
    path.relative(checkout && isBelow(checkout.folder, file) ? checkout.locate('.') : '', file);
  const data = (planData(request.data, checkout?.locate)?.files ?? []).map(({ source }) => ({
    file: source,
    name: nameOf(source),
  }));
  return [...wanted].flatMap(([kind, target]) => {
    const own = programs.filter(({ variant }) => (variant === 'native') === (kind === 'native'));
    const [failure] = own.flatMap((program) => program.failure ?? []);
    if (!failure) {
      const files = new Map(
        [...own.flatMap((each) => shippedIn(each, nameOf)), ...data].map((each) => [
          each.name,
          each,
        ]),
      );
      return { target, build: build?.label ?? '', from_sources: true, files: [...files.values()] };
    }
    const others =
      wanted.size > 1 ? '\nTo leave that target out, name the other in --targets.' : '';
    if (!isLenient || programs.every((each) => each.failure || own.includes(each)))
      throw new UserError(failure.report + others);
    request.log(`note: a column is left out, since it ${failure.message}`);
    return [];
  });
}

/**
 * @param {Job} job
 * @param {Sources} sources of one side
 * @param {Revision} [base]
 * @returns {Promise<Parcel[]>}
 */
async function sideOf({ columns, outputs }, sources, base) {
  const { names, builds: texts, versions } = sources;
  const wanted = kindsOf(columns.targets);
  const subject = subjectOf(names[0]);
  if (subject === 'bundle') {
    throw new UserError(`${names[0]}: a bundle's programs hold the runner; name their sources`);
  }
  if (subject !== 'sources' || isScript(names[0])) {
    if (sources.options.data.length) throw new UserError('--data needs source files');
    const all = await builtParcels(names, outputs.size.names);
    const chosen = all.flatMap((parcel) => {
      const target = wanted.get(parcel.target === 'native' ? 'native' : 'wasm');
      return target ? { ...parcel, target } : [];
    });
    if (chosen.length) return chosen;
    throw new UserError(`--targets: ${names[0]} is built for ${all[0].target}`);
  }
  if (outputs.size.names.length)
    throw new UserError('--names is for a built file, not for sources');
  // A side that went missing would pass the gate unseen.
  const isLenient = !columns.targets.length && !versions.base && !versions.old;
  const builds = await readBuilds(texts, names);
  if (versions.base && builds.some((build) => build.revision)) {
    throw new UserError('--build: REV= would give both sides of --base the same sources');
  }
  const parcels = [];
  for (const build of builds.length ? builds : [undefined]) {
    const revision = build?.revision ?? base;
    parcels.push(...(await buildParcels(sources, wanted, { build, revision, isLenient })));
  }
  const order = [...wanted.values()];
  return parcels.sort((a, b) => order.indexOf(a.target) - order.indexOf(b.target));
}

/**
 * @param {Job} job
 * @returns {Promise<Parcel[]>} in a difference, each old side and then its new one
 */
export async function parcelsFor(job) {
  const { sources, outputs } = job;
  const { base, old } = sources.versions;
  if (!base && !old) return sideOf(job, sources);
  if (outputs.size.names.length) throw new UserError('--names is for one program alone');
  const before = base
    ? await sideOf(job, sources, await findRevision(base, sources.names))
    : await sideOf(job, { ...sources, names: [old], patterns: undefined });
  const pairs = (await sideOf(job, sources)).flatMap((parcel) => {
    const rival = before.find(
      ({ target, build }) => target === parcel.target && (!build || build === parcel.build),
    );
    if (!rival) return [];
    // The old side of built files is one file, so a script beside the new one would count as growth.
    if (!rival.from_sources && parcel.files.length > 1)
      log(`note: only ${parcel.files[0].name} is compared, since ${old} is one file`);
    const files = rival.from_sources ? parcel.files : parcel.files.slice(0, 1);
    const rivals = parcel.from_sources ? rival.files : rival.files.slice(0, 1);
    return [
      { ...rival, files: rivals, is_old: true },
      { ...parcel, files },
    ];
  });
  if (pairs.length) return pairs;
  throw new UserError(`--old ${old}: it is built for ${before[0].target}, and the new side is not`);
}
