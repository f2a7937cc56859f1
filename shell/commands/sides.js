// Two sides of a comparison, measured now.

import { UserError } from '../../portable/errors.js';
import { suitesOf } from '../../portable/manifest.js';
import { measure } from '../driver/session.js';
import {
  columnFor,
  columnName,
  findTargets,
  isLocal,
  isMeantFor,
  runnable,
  shutDown,
} from '../targets/index.js';

/** @param {import('../targets/index.js').Columns} columns */
export function targetsInLockStep(columns) {
  const found = findTargets(columns);
  if (found.every(isLocal)) return found;
  throw new UserError(
    'a webdriver: target cannot measure two sides in lock-step; ' +
      'save one side with twintick run --out FILE, and compare with that file',
  );
}

/**
 * A target that only the new side has lost would leave the gate unseen.
 * @param {import('../targets/target.js').Target[]} leftOut
 * @param {import('../files.js').Bundle[]} oldBundles
 */
function refuseLostTargets(leftOut, oldBundles) {
  const lost = leftOut.filter(({ build }) =>
    oldBundles.every(({ manifest }) => suitesOf(manifest, build).length > 0),
  );
  if (lost.length === 0) return;
  const names = lost.map(({ name }) => name).join(', ');
  throw new UserError(
    `only the old side runs on ${names}; to compare the rest, name them in --targets`,
  );
}

/**
 * @param {Omit<import('./job.js').Job, 'sources'>} job
 * @param {import('../targets/target.js').Target[]} found
 * @param {import('../files.js').Bundle[]} bundles the old one of each build, then the new ones
 * @param {AbortSignal} signal
 * @returns {Promise<string>} the results document
 */
export async function measureSides(job, found, bundles, signal) {
  const { core, plan, outputs } = job;
  outputs.check(bundles);
  const targets = runnable(found, bundles, job.columns);
  const builds = bundles.length / 2;
  refuseLostTargets(
    found.filter((target) => !targets.includes(target)),
    bundles.slice(0, builds),
  );
  /** @type {import('../../portable/types.js').Sides[]} */
  const sides = [];
  const columns = targets.flatMap((target) =>
    bundles.slice(0, builds).flatMap((oldBundle, index) => {
      if (![oldBundle, bundles[builds + index]].every((each) => isMeantFor(each, target.build)))
        return [];
      const name = columnName(target.name, oldBundle.build);
      const pair = { target: name, old_side: `${name} (old)`, new_side: `${name} (new)` };
      sides.push(pair);
      return [
        columnFor(target, oldBundle, pair.old_side),
        columnFor(target, bundles[builds + index], pair.new_side),
      ];
    }),
  );
  const session = { columns, sides, lockstep: true, shutDown: () => shutDown(targets) };
  return measure(core, { ...session, plan, display: outputs.display }, signal);
}
