// Run and Cancel.

import { BUNDLE_VERSION } from '../../portable/manifest.js';
import { within } from '../../portable/within.js';
import { addressArguments, parseArguments } from './address.js';
import { listBenchmarks } from './catalogue.js';
import { contents } from './embedded.js';
import { measure } from './measure.js';
import { complain, FOLDED, state, update } from './state.js';

/** @import {Invocation, Plan} from '../../portable/types.js' */

const manifest = contents.manifest ?? { bundle_version: BUNDLE_VERSION, suites: [] };

let work = new AbortController();
/** The listing outlasts a cancelled run. A suite can hang as it starts, so it can be ended too. */
let listingWork = new AbortController();
/** @type {Promise<string> | undefined} */
let listing;

/** @param {AbortSignal} signal */
async function list(signal) {
  const invocation = await parseArguments(manifest, addressArguments()).catch(async (error) => {
    await listBenchmarks(manifest, await parseArguments(manifest, []), signal);
    throw error;
  });
  update({ options: { ...state.options, ...invocation.report } });
  if (state.rounds === undefined) update({ rounds: invocation.plan?.rounds ?? null });
  return listBenchmarks(manifest, invocation, signal);
}

/** Lists the benchmarks once, unless that fails or is cancelled. */
function listed() {
  if (!listing) {
    listingWork = new AbortController();
    listing = list(listingWork.signal).finally(() => {
      if (!state.catalogue) listing = undefined;
      update({ listing: false });
    });
    update({ listing: true });
  }
  return listing;
}

/** Fills the list of benchmarks, without a run. */
export function prepare() {
  listed().catch((error) => {
    complain(error);
    if (state.phase === 'idle') update({ phase: 'error', ending: 'error' });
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

/**
 * @param {Plan} [plan]
 * @param {Record<string, string>} [variables]
 * @returns {Promise<'done' | 'cancelled' | 'empty'>}
 */
async function perform(plan, variables) {
  const { signal } = work;
  manifest.env = { ...manifest.env, ...variables };
  const names = listed().catch((error) => {
    if (!state.chosenByHand) throw error;
  });
  const wait = await within(names, null, signal);
  if (wait.late) {
    prepare();
    return 'empty';
  }
  const invocation = await chosenInvocation();
  if (invocation.command === 'help') update({ report: invocation.text });
  else if (invocation.plan.list) update({ report: wait.value ?? '' });
  else if (!(await measure(manifest, { ...invocation, plan: plan ?? invocation.plan }, signal))) {
    return 'empty';
  }
  return signal.aborted ? 'cancelled' : 'done';
}

/**
 * @param {Plan} [plan] replaces what the address and the reader have chosen
 * @param {Record<string, string>} [variables] beside those that the bundle keeps
 */
export async function run(plan, variables) {
  if (state.phase === 'running') return;
  update({ phase: 'running', problems: [], progress: null, output: '', ...FOLDED });
  const ending = await perform(plan, variables).catch((error) => {
    complain(error);
    return /** @type {const} */ ('error');
  });
  work = new AbortController();
  update({ phase: ending === 'empty' ? 'cancelled' : ending, ending, progress: null });
}

/** Ends the run, or if there is none the listing. */
export function cancel() {
  (state.phase === 'running' ? work : listingWork).abort();
}
