// Runs the marked twin of a module, in a copy of its bundle.

import { cpSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { within } from '../../portable/within.js';
import { callAgain } from './again.js';
import { filesOf } from './optimised.js';
import { NoProfile } from './profile.js';

/** @import {Call} from './again.js' */
/** @import {Job} from './profilers.js' */

/**
 * How often each mark was seen, and the fifth percentile of the twin's times.
 * @typedef {{marks: Record<number, number>, ns?: number}} TwinRun
 */

/** Of the profiled call. Either gives some 3,000 marks, and starting the twin takes longer than that. */
const TWIN_SHARE = { usual: 0.6, quick: 2 };
/** Firefox now and then deadlocks a Worker as it starts another, so a start is tried again. */
const PATIENCE_SECONDS = [10, 30];

/**
 * It takes no turns with the columns, and a busy machine moves its fast end least.
 * @param {import('../../portable/types.js').Outcome[]} outcomes
 * @returns {number} undefined with fewer than twenty samples
 */
function fastNs(outcomes) {
  const times = outcomes.flatMap(({ reply }) => {
    /** @type {{iterations?: number[], elapsed_ns?: number[]}} */
    const { iterations = [], elapsed_ns = [] } = /** @type {any} */ (reply)?.round?.samples ?? {};
    return elapsed_ns.map((ns, at) => ns / iterations[at]);
  });
  return times.sort((one, other) => one - other)[Math.floor(times.length / 20) - 1];
}

/**
 * @param {Job} job
 * @param {string} folder of the twin's bundle
 */
async function started({ target, bundle, action, atEnd }, folder) {
  for (const seconds of PATIENCE_SECONDS) {
    const agent = target.launch({ ...bundle, folder }, { ...action, profile: false });
    atEnd(agent.kill);
    if (!(await within(agent.started, seconds)).late) return agent;
    await agent.kill();
  }
  throw new NoProfile('its marked twin does not start');
}

/**
 * @param {Job} job
 * @param {Call} call the one that was profiled
 * @param {string} stem of the module's files
 * @param {Uint8Array} twin
 * @returns {Promise<TwinRun>}
 */
export async function runTwin(job, call, stem, twin) {
  const folder = path.join(job.folder, 'twin');
  const module = `${stem}.wasm`;
  cpSync(job.bundle.folder, folder, {
    recursive: true,
    dereference: true,
    filter: (file) => file !== module && !Object.values(filesOf(stem)).includes(file),
  });
  writeFileSync(path.join(folder, path.relative(job.bundle.folder, module)), twin);
  const agent = await started(job, folder);
  const share = call.request.procedure.quick ? TWIN_SHARE.quick : TWIN_SHARE.usual;
  const again = await callAgain(agent, call, share);
  await agent.kill();
  const { marks, reply, crash } = again.last;
  if (!marks || reply?.status !== 'ok') {
    const why = crash ? crash.detail || crash.cause : /** @type {any} */ (reply)?.message;
    throw new NoProfile(`its marked twin failed${why ? `: ${why}` : ''}`);
  }
  return { marks, ns: fastNs(again.outcomes) };
}
