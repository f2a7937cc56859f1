// Hosts a script of benchmarks, for one of its rows. The module that it loads beside the script is
// src/runner/script/script.cpp, which takes the samples.

import { clockStepMs } from '../program/stopwatch.js';
import { SuiteModule } from '../suite-module.js';
import { Declarations, PHASES } from './declarations.js';
import { Evaluation } from './index.js';
import { Loop } from './loop.js';
import { timeStartUp } from './startup.js';

/** @import {Outcome} from '../types.js' */

const HOUR_MS = 3_600_000;
const EMPTY_LOOP = 'twintick/empty_loop';
/** The runner's build says nothing of the script's. */
const NO_BUILD = { compiler: '', standard_library: '', flags: '' };

/** @param {object} request */
const forRunner = (request) => JSON.stringify({ ...request, benchmark: 'script' });

export class ScriptModule extends SuiteModule {
  #startupRow;
  #evaluation;
  #declarations = new Declarations((row, load) => this.#startUp(row, load));
  /** @type {(load: () => unknown) => void} */
  #reachStartUp = () => {};
  /** That of the start-up to time. @type {(() => unknown) | undefined} */
  #load;
  #stepMs = 0;
  /** @type {number | undefined} */
  #firstCallMs;

  /**
   * @param {import('../module.js').Job & {script: import('./index.js').Script}} job
   * @param {import('../module.js').Surroundings} surroundings
   */
  constructor(job, surroundings) {
    const awaitRequest = () => {
      const text = surroundings.awaitRequest();
      return text && forRunner(JSON.parse(text));
    };
    super(job, { ...surroundings, awaitRequest });
    this.#startupRow = job.script.row;
    this.#evaluation = new Evaluation(job.script);
  }

  /**
   * @protected
   * @param {import('../module.js').Factory} factory
   */
  async load(factory) {
    // Bun takes a process that waits only for a compiler to have nothing left to do.
    if ('Bun' in globalThis) setInterval(() => {}, HOUR_MS);
    /** @type {Promise<() => unknown>} */
    const reached = new Promise((resolve) => (this.#reachStartUp = resolve));
    const running = this.#evaluation.run(this.#declarations.benchmark, this.job.variables);
    this.#load = (await Promise.race([reached, running])) ?? undefined;
    this.#declarations.isClosed = !this.#startupRow;
    if (!this.#startupRow) return super.load(factory);
    if (!this.#load) throw new Error(`${this.#startupRow} is not declared in every run`);
    // The runner is left out, since the first module of a process has more to pay.
    this.#stepMs = clockStepMs();
    this.send({ kind: 'ok', hello: /** @type {Outcome['hello']} */ ({ environment: {} }) });
    return true;
  }

  /** @param {string} text */
  serve(text) {
    this.#answer(JSON.parse(text)).catch((error) => this.fail(error));
  }

  /** @param {unknown} error */
  fail(error) {
    const value = this.#evaluation.describe(error);
    // Its type tells a trap from other errors.
    const like = typeof error === 'object' ? error : null;
    super.fail(Object.create(like, { message: { value } }));
  }

  /**
   * @param {string} row
   * @param {() => unknown} load
   */
  #startUp(row, load) {
    if (row !== this.#startupRow) return load();
    this.#reachStartUp(load);
    return new Promise(() => {});
  }

  /** @param {{benchmark?: string}} request */
  async #answer(request) {
    if (this.#load) return this.send(await this.#timeStartUp(this.#load));
    const { host } = this.instance;
    if (!host.script) {
      const name = request.benchmark ?? '';
      const declared =
        name === EMPTY_LOOP ? { body() {} } : this.#declarations.rows.get(name)?.declared;
      if (!declared) throw new Error(`${name} is not declared in every run`);
      host.script = new Loop(declared, this.instance, (error) => this.fail(error));
      this.#firstCallMs = await host.script.prepare();
    }
    return super.serve(forRunner(request));
  }

  /**
   * @param {() => unknown} load
   * @returns {Promise<Outcome>} as a program that has printed the phases
   */
  async #timeStartUp(load) {
    const { wholeMs, phasesMs } = await timeStartUp(load, this.#evaluation.require?.('node:fs'));
    const samples = { iterations: [1], elapsed_ns: [wholeMs * 1e6] };
    const round = { index: 0, clock_step_ns: this.#stepMs * 1e6, samples };
    const reply = /** @type {Outcome['reply']} */ ({ status: 'ok', done: true, round });
    const printed = PHASES.map((name, at) => ({ name, ns: phasesMs[at] * 1e6 }));
    return { kind: 'ok', reply, printed };
  }

  #listing() {
    const rows = [...this.#declarations.rows].map(([name, { kind }]) => ({
      benchmark: { name, kind },
    }));
    return /** @type {NonNullable<Outcome['hello']>['benchmarks']} */ (rows);
  }

  /**
   * The runner's list, size, start-up and memory are its own, and not the script's.
   * @protected
   * @param {Outcome} outcome
   */
  send({ module_bytes: _bytes, startup_ns: _ns, ...outcome }, blocking = false) {
    const { hello, reply } = outcome;
    if (hello) {
      const benchmarks = this.#listing();
      Object.assign(hello, { benchmarks, peak_memory_bytes: undefined });
      Object.assign(hello.environment, NO_BUILD);
    }
    if (reply?.round && this.#firstCallMs !== undefined) {
      const first_call_ns = this.#firstCallMs * 1e6;
      // With no set-up between the runner's calls, their first iterations are like any other.
      const absent = { peak_memory_bytes: undefined, first_iteration_ns: undefined };
      Object.assign(reply.round, { first_call_ns, ...absent });
    }
    super.send(outcome, blocking);
  }
}
