// Run and Cancel.

import { addressArguments, parseArguments } from './address.js';
import { listBenchmarks } from './catalogue.js';
import { contents } from './embedded.js';
import { targetName } from './column.js';
import { measure } from './measure.js';
import { makeWayForRun } from './results.js';
import { complain, FOLDED, measuresOnMainThread, state, update } from './state.js';

/** @import {Invocation, Plan} from '../../portable/types.js' */

const manifest = contents.manifest ?? { bundle_version: 1, suites: [] };

/** Cancel ends the listing too, since a suite can hang as it starts. */
let work = new AbortController();
/** @type {Promise<string> | undefined} */
let listing;

/** Lists the benchmarks once, unless that is cancelled. */
function listed() {
  listing ??= (async () => {
    const invocation = await parseArguments(manifest, addressArguments()).catch(async (error) => {
      await listBenchmarks(manifest, await parseArguments(manifest, []), work.signal);
      throw error;
    });
    update({ options: { ...state.options, ...invocation.report } });
    if (state.rounds === undefined) update({ rounds: invocation.plan?.rounds ?? null });
    return listBenchmarks(manifest, invocation, work.signal);
  })();
  return listing;
}

/** Fills the list of benchmarks, for a page that does not start by itself. */
export function prepare() {
  listed().catch((error) => {
    complain(error);
    if (state.phase === 'idle') update({ phase: 'error' });
  });
}

/**
 * The address's command line, with the reader's choices on top.
 * @returns {Promise<Invocation>}
 */
async function chosenInvocation() {
  const { chosen, chosenByHand, rounds } = state;
  let invocation = await parseArguments(manifest, addressArguments()).catch((error) => {
    if (!chosenByHand) throw error;
  });
  if (!invocation || (chosenByHand && (invocation.command !== 'run' || invocation.plan.list))) {
    invocation = await parseArguments(manifest, []);
  }
  if (invocation.command !== 'run') return invocation;
  const names = chosenByHand ? [...chosen] : invocation.plan.names;
  const plan = { ...invocation.plan, names, rounds: rounds ?? null };
  return { ...invocation, plan };
}

/** @param {Plan} [plan] @param {Record<string, string>} [variables] */
async function perform(plan, variables) {
  const { signal } = work;
  manifest.env = { ...manifest.env, ...variables };
  const list = await listed().catch((error) => {
    if (!state.chosenByHand) throw error;
  });
  const invocation = await chosenInvocation();
  if (signal.aborted) return;
  await makeWayForRun(targetName(measuresOnMainThread()));
  if (invocation.command === 'help') update({ report: invocation.text });
  else if (invocation.plan.list) update({ report: list ?? '' });
  else await measure(manifest, { ...invocation, plan: plan ?? invocation.plan }, signal);
}

/**
 * @param {Plan} [plan] replaces what the address and the reader have chosen
 * @param {Record<string, string>} [variables] beside those that the bundle keeps
 */
export async function run(plan, variables) {
  if (state.phase === 'running') return;
  update({ phase: 'running', problems: [], progress: null, output: '', ...FOLDED });
  /** @type {typeof state.phase} */
  let phase;
  try {
    await perform(plan, variables);
    phase = work.signal.aborted ? 'cancelled' : 'done';
  } catch (error) {
    complain(error);
    phase = 'error';
  }
  work = new AbortController();
  if (!state.catalogue) listing = undefined;
  update({ phase, progress: null });
}

export function cancel() {
  if (state.phase === 'running') work.abort();
}
