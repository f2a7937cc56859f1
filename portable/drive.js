// Performs the actions of a session. Runs anywhere: the page drives a Worker with it.

import { within } from './within.js';

/** @import {Run} from './core.js' */
/** @import {Action, Outcome, Plan, Sides, Suite} from './types.js' */

/**
 * One measuring process. Its promises never reject: a failure is an outcome.
 * @typedef {object} Agent
 * @property {Promise<Outcome>} started
 * @property {(request: object) => Promise<Outcome>} ask
 * @property {() => Promise<string | undefined>} [lastOutput] the end of what it has printed
 * @property {() => Promise<void>} close lets it end by itself, and waits for that
 * @property {() => Promise<void>} kill
 */

/**
 * One bundle on one target.
 * @typedef {object} Column
 * @property {string} name
 * @property {Suite[]} suites
 * @property {string} [build] its label
 * @property {string} [runs_on] with a label, the name without it
 * @property {string} [usual_of] see src/core/session/action.h
 * @property {import('./types.js').Provenance} [provenance]
 * @property {(action: Action) => Agent | Promise<Agent>} launch no time limit applies to the promise
 */

/**
 * @typedef {object} Orders
 * @property {Plan} plan
 * @property {Column[]} columns
 * @property {boolean} [lockstep]
 * @property {Sides[]} [sides]
 * @property {number} [freeBytes] the memory that the machine has to spare
 * @property {AbortSignal} signal
 * @property {(action: Action) => void} [onAction] called before each action
 */

/** For a suite's own `main` to finish what follows its benchmarks. */
const CLOSE_SECONDS = 10;

/**
 * @param {Action} action
 * @param {Map<number, Agent>} agents the live ones, by slot
 * @param {Orders} orders
 * @returns {Promise<Outcome>}
 */
async function perform(action, agents, { columns, signal }) {
  if (action.kind === 'launch')
    agents.set(action.slot, await columns[action.column].launch(action));
  const agent = /** @type {Agent} */ (agents.get(action.slot));
  const closing = action.kind === 'close';
  /** @returns {Promise<Outcome>} */
  const work = () => {
    if (closing) return agent.close().then(() => ({ kind: 'ok' }));
    return action.kind === 'launch' ? agent.started : agent.ask(action.request);
  };
  const wait = await within(work(), closing ? CLOSE_SECONDS : action.timeout_seconds, signal);
  /** @type {Outcome} */
  const outcome = wait.late ? { kind: 'timed_out' } : wait.value;
  if (wait.late && action.program_row && agent.lastOutput) {
    const last = await within(agent.lastOutput(), CLOSE_SECONDS, signal);
    outcome.crash = { cause: 'told', last_output: last.late ? '' : last.value };
  }
  if (outcome.kind !== 'ok') await agent.kill();
  if (outcome.kind !== 'ok' || closing) agents.delete(action.slot);
  return { ...outcome, seconds: wait.seconds };
}

/**
 * Goes on until the session is done or the signal fires. Either way no agent is left, and `run`
 * holds what was measured.
 * @param {Run} run
 * @param {Orders} orders
 */
export async function drive(run, orders) {
  const { plan, columns, lockstep = false, sides = [], signal, onAction } = orders;
  /** @type {Map<number, Agent>} */
  const agents = new Map();
  try {
    let action = run.start({
      plan,
      columns,
      lockstep,
      sides,
      free_bytes: orders.freeBytes,
      seed: Math.floor(Math.random() * 2 ** 32),
      created: new Date().toISOString().replace(/\.\d+/, ''),
    });
    while (action.kind !== 'done') {
      onAction?.(action);
      const outcome = signal.aborted ? undefined : await perform(action, agents, orders);
      if (!outcome || signal.aborted) break;
      action = run.advance(outcome);
    }
  } finally {
    await Promise.all([...agents.values()].map((agent) => agent.kill()));
  }
}
