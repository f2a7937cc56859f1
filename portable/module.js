// What it takes to host any measuring module: in a child process, a Worker or a page.

import { capFiles } from './file-space.js';
import { provideInputs } from './inputs.js';
import { MarkSampler } from './marks.js';

/** @import {HostFiles, Inputs} from './inputs.js' */
/** @import {Crash, Outcome, SkipReason} from './types.js' */

/**
 * `poolSize` is the Workers to prepare for threads.
 * @typedef {Inputs & {variant: string, memory64?: boolean, wasm: Uint8Array, poolSize: number, memoryMib?: number | null, arguments: string[], filesUrl?: string, program?: import('./program/index.js').Launch}} Job
 */

/**
 * @typedef {object} Surroundings
 * @property {(outcome: Outcome, blocking: boolean) => void} send gets the hello, each reply, and a
 *   crash, and whether the next request will be taken by `awaitRequest` and not by `serve`
 * @property {() => string | null} awaitRequest blocks, in a sliced call or a suite's own `main`
 * @property {(line: string) => void} print a suite's output, or a program's standard error
 * @property {(callback: () => void) => void} setImmediate
 * @property {() => number} [backgroundMs] CPU time of the engine's other threads
 * @property {import('./marks.js').StartThread} [startThread]
 * @property {HostFiles} [files]
 * @property {Blob} [script] the module's script, from which a browser starts threads
 */

/** A benchmark may try any number of names. */
const MAX_MISSING = 200;

/** A module of nothing but a 64-bit table and a 64-bit memory. */
const MEMORY64_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 4, 4, 1, 112, 4, 0, 5, 3, 1, 4, 0];

/**
 * @param {string} variant
 * @param {boolean} [memory64]
 * @returns {SkipReason | undefined} why this engine cannot run the variant
 */
export function whyUnavailable(variant, memory64) {
  if (memory64 && !WebAssembly.validate(new Uint8Array(MEMORY64_PROBE))) return 'no_memory64';
  if (variant === 'jspi' && !('Suspending' in WebAssembly)) return 'no_jspi';
  if (variant !== 'threads') return undefined;
  if ('Bun' in globalThis) return 'bun_threads';
  return typeof SharedArrayBuffer === 'undefined' ? 'not_isolated' : undefined;
}

/**
 * An engine reuses the optimised code of bytes that it has seen. A custom section with a random
 * name makes them new, so that a module starts cold.
 * @param {Uint8Array} wasm
 */
export function unseen(wasm) {
  const name = Array.from({ length: 12 }, () => 97 + Math.floor(Math.random() * 26));
  const section = [0, name.length + 1, name.length, ...name];
  const bytes = new Uint8Array(wasm.length + section.length);
  bytes.set(wasm);
  bytes.set(section, wasm.length);
  return bytes;
}

/** @typedef {(settings: object) => Promise<any>} Factory what a module's script gives */

/** It knows the module's inputs and the ways in which it can end. */
export class HostedModule {
  /** @protected @type {any} */
  instance = {};
  /** Its code has begun to run. @protected */
  hasRun = false;
  /** @protected */
  isOver = false;
  /** Since the last outcome. @type {Record<'files' | 'variables', Set<string>>} */
  #missing = { files: new Set(), variables: new Set() };

  /**
   * @param {Job} job
   * @param {Surroundings} surroundings
   */
  constructor(job, surroundings) {
    /** @protected */
    this.job = job;
    /** @protected */
    this.surroundings = surroundings;
    /** Only a marked twin has one. @protected */
    this.sampler = MarkSampler.of(job.wasm, surroundings.startThread);
  }

  /**
   * @param {Factory} factory
   * @returns {Promise<boolean>} whether the module now waits for `serve`
   */
  async start(factory) {
    const skip_reason = whyUnavailable(this.job.variant, this.job.memory64);
    if (skip_reason) this.end({ kind: 'unavailable', skip_reason });
    const waits = !this.isOver && (await this.load(factory).catch((error) => this.fail(error)));
    return Boolean(waits) && !this.isOver;
  }

  /**
   * Brings it to its hello.
   * @protected
   * @param {Factory} _factory
   * @returns {Promise<boolean>} as `start`
   */
  async load(_factory) {
    return false;
  }

  /**
   * For the host's handler of uncaught errors, since a trap in a callback ends up there.
   * @param {unknown} error
   */
  fail(error) {
    if (!this.isOver) this.crash(this.#classify(error));
  }

  /**
   * What every module is given.
   * @protected
   * @param {Inputs} inputs
   * @param {HostFiles | undefined} files
   */
  settings(inputs, files) {
    const memory_mib = this.job.memoryMib ?? undefined;
    const memoryCap = (memory_mib ?? Infinity) * 2 ** 20;
    const prepare = () => {
      const fs = provideInputs(this.instance, inputs, files, this.miss);
      if (fs) capFiles(fs, memoryCap, () => this.#halt({ cause: 'files_too_large', memory_mib }));
    };
    return {
      mainScriptUrlOrBlob: this.surroundings.script,
      poolSize: this.job.poolSize,
      preRun: [prepare],
      onAbort: (/** @type {unknown} */ why) =>
        this.crash({ cause: 'abort', detail: String(why || '') }),
      host: { memoryCap, threadRefused: () => this.#halt({ cause: 'no_thread' }) },
    };
  }

  /** @protected @type {import('./inputs.js').OnMissing} */
  miss = (kind, name) => {
    if (this.#missing[kind].size < MAX_MISSING) this.#missing[kind].add(name);
  };

  /**
   * @protected
   * @param {Outcome} outcome
   */
  send(outcome, blocking = false) {
    const { files, variables } = this.#missing;
    const missing = { missing_files: [...files], missing_variables: [...variables] };
    files.clear();
    variables.clear();
    this.surroundings.send({ ...outcome, ...missing }, blocking);
  }

  /**
   * @param {unknown} error
   * @returns {Crash}
   */
  #classify(error) {
    const detail = String(/** @type {Error} */ (error)?.message ?? error).slice(0, 500);
    // Engines have no type of error in common for this.
    if (/call stack|too much recursion/i.test(detail)) return { cause: 'engine_stack_overflow' };
    if (error instanceof WebAssembly.RuntimeError) {
      const overflowed = this.instance._twintick_stack_overflowed?.();
      return overflowed ? { cause: 'stack_overflow' } : { cause: 'trap', detail };
    }
    const thrownInCpp = Object.prototype.toString.call(error) === '[object WebAssembly.Exception]';
    return thrownInCpp ? { cause: 'cpp_exception' } : { cause: 'script_error', detail };
  }

  /**
   * @protected
   * @param {Crash} crash
   */
  crash(crash) {
    if (this.isOver) return;
    // Whatever a failed allocation led to, it is the cause. Only a module that has run can tell.
    const hasRun = this.hasRun || crash.cause === 'trap';
    const overCap = hasRun && this.instance._twintick_over_cap?.();
    const memory_mib = this.job.memoryMib ?? undefined;
    this.end({ kind: 'crashed', crash: overCap ? { cause: 'out_of_memory', memory_mib } : crash });
  }

  /**
   * For a call from the module, which must not go on.
   * @param {Crash} crash
   */
  #halt(crash) {
    this.crash(crash);
    throw new Error(crash.cause);
  }

  /**
   * @protected
   * @param {Outcome} outcome
   */
  end(outcome) {
    if (this.isOver) return;
    this.isOver = true;
    this.send(outcome);
  }
}
