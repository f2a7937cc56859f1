// Hosts a measuring module: in a child process, a Worker or a page. src/runner/platform/wasm/host.h and
// src/runner/entry/wasm.cpp are the other side.

import { capFiles } from './file-space.js';
import { provideInputs } from './inputs.js';
import { separateLoops } from './loop-edges.js';
import { SpanLog } from './spans.js';

/** @import {HostFiles, Inputs} from './inputs.js' */
/** @import {Crash, Outcome, SkipReason} from './types.js' */

/**
 * `poolSize` is the Workers to prepare for threads.
 * @typedef {Inputs & {variant: string, memory64?: boolean, wasm: Uint8Array, poolSize: number, memoryMib?: number | null, arguments: string[], filesUrl?: string}} Job
 */

/**
 * @typedef {object} Surroundings
 * @property {(outcome: Outcome, blocking: boolean) => void} send gets the hello, each reply, and a
 *   crash, and whether the next request will be taken by `awaitRequest` and not by `serve`
 * @property {() => string | null} awaitRequest blocks, in a sliced call or a suite's own `main`
 * @property {(line: string) => void} print the suite's own output
 * @property {(callback: () => void) => void} setImmediate
 * @property {() => number} [backgroundMs] CPU time of the engine's other threads
 * @property {() => void} [onLoaded] the module and its threads' Workers are there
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

export class MeasuringModule {
  #job;
  #surroundings;
  /** @type {any} */
  #instance = {};
  /** @type {string | null} */
  #request = null;
  #startupMs = 0;
  #greeted = false;
  /** Its hello, or the reply to a request that a suite's own `main` has taken. */
  #owesAnswer = true;
  #over = false;
  #spanLog = new SpanLog();
  /** Since the last outcome. @type {Record<'files' | 'variables', Set<string>>} */
  #missing = { files: new Set(), variables: new Set() };

  /**
   * @param {Job} job
   * @param {Surroundings} surroundings
   */
  constructor(job, surroundings) {
    this.#job = job;
    this.#surroundings = surroundings;
  }

  get hasOwnMain() {
    return Boolean(this.#instance._main);
  }

  /**
   * A suite with its own `main` answers all its requests before this returns.
   * @param {(settings: object) => Promise<any>} factory
   * @returns {Promise<boolean>} whether the module now waits for `serve`
   */
  async start(factory) {
    const skip_reason = whyUnavailable(this.#job.variant, this.#job.memory64);
    if (skip_reason) {
      this.#end({ kind: 'unavailable', skip_reason });
      return false;
    }
    try {
      this.#instance = this.#settings();
      await factory(this.#instance);
      if (!this.hasOwnMain) this.#instance._twintick_start();
      else if (this.#owesAnswer) this.#crash({ cause: 'main_returned' });
    } catch (error) {
      this.fail(error);
    }
    return !this.#over && !this.hasOwnMain;
  }

  /** @param {string} request its reply comes through `send`, now or later */
  serve(request) {
    this.#request = request;
    this.#enter(this.#instance._twintick_serve);
  }

  /**
   * For the host's handler of uncaught errors, since a trap in a callback ends up there.
   * @param {unknown} error
   */
  fail(error) {
    if (!this.#over) this.#crash(this.#classify(error));
  }

  #settings() {
    const { wasm, poolSize, folder } = this.#job;
    const { print, script, setImmediate, backgroundMs, awaitRequest, files } = this.#surroundings;
    const isFirefox = 'InternalError' in globalThis;
    const wasmBinary = isFirefox ? separateLoops(wasm) : wasm;
    const began = performance.now();
    const memory_mib = this.#job.memoryMib ?? undefined;
    const memoryCap = (memory_mib ?? Infinity) * 2 ** 20;
    const prepare = () => {
      const fs = provideInputs(this.#instance, this.#job, files, this.#miss);
      if (fs) capFiles(fs, memoryCap, () => this.#halt({ cause: 'files_too_large', memory_mib }));
    };
    return {
      wasmBinary,
      mainScriptUrlOrBlob: script,
      poolSize,
      arguments: this.#job.arguments,
      print,
      printErr: print,
      preRun: [prepare],
      onRuntimeInitialized: () => {
        this.#startupMs = performance.now() - began;
        this.#surroundings.onLoaded?.();
      },
      onAbort: (/** @type {unknown} */ why) =>
        this.#crash({ cause: 'abort', detail: String(why || '') }),
      host: {
        setImmediate,
        backgroundMs: backgroundMs ?? (() => 0),
        receive: (/** @type {boolean} */ block) => {
          const request = block || this.hasOwnMain ? awaitRequest() : this.#request;
          this.#owesAnswer = request !== null;
          return request;
        },
        send: (/** @type {string} */ line, /** @type {boolean} */ block) =>
          this.#relay(JSON.parse(line), block),
        continueSoon: () => queueMicrotask(() => this.#enter(this.#instance._twintick_continue)),
        mark: (/** @type {number} */ kind) => this.#spanLog.note(kind),
        memoryCap,
        threadRefused: () => this.#halt({ cause: 'no_thread' }),
        exited: (/** @type {number} */ status) => this.#crash({ cause: 'exit', status }),
        // A local target has every variable that there is. The answer is whether to go on telling.
        missVariable: (/** @type {string} */ name) => {
          if (!folder) this.#miss('variables', name);
          return !folder;
        },
      },
    };
  }

  /** @type {import('./inputs.js').OnMissing} */
  #miss = (kind, name) => {
    if (this.#missing[kind].size < MAX_MISSING) this.#missing[kind].add(name);
  };

  /** @param {Outcome} outcome */
  #send(outcome, blocking = false) {
    const { files, variables } = this.#missing;
    const missing = { missing_files: [...files], missing_variables: [...variables] };
    files.clear();
    variables.clear();
    this.#surroundings.send({ ...outcome, ...missing }, blocking);
  }

  /** @param {() => void} entry */
  #enter(entry) {
    try {
      if (!this.#over) entry();
    } catch (error) {
      this.fail(error);
    }
  }

  /**
   * @param {any} message
   * @param {boolean} block
   */
  #relay(message, block) {
    if (this.#over) return;
    const facts = { module_bytes: this.#job.wasm.length, startup_ns: this.#startupMs * 1e6 };
    const first = !this.#greeted;
    this.#greeted = true;
    this.#send(
      first
        ? { kind: 'ok', hello: message, own_main: this.hasOwnMain, ...facts }
        : { kind: 'ok', reply: message, spans: message.done ? this.#spanLog.spans : undefined },
      block || this.hasOwnMain,
    );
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
      const overflowed = this.#instance._twintick_stack_overflowed?.();
      return overflowed ? { cause: 'stack_overflow' } : { cause: 'trap', detail };
    }
    const thrownInCpp = Object.prototype.toString.call(error) === '[object WebAssembly.Exception]';
    return thrownInCpp ? { cause: 'cpp_exception' } : { cause: 'script_error', detail };
  }

  /** @param {Crash} crash */
  #crash(crash) {
    if (this.#over) return;
    // Whatever a failed allocation led to, it is the cause. Only a module that has run can tell.
    const hasRun = this.#startupMs > 0 || crash.cause === 'trap';
    const overCap = hasRun && this.#instance._twintick_over_cap?.();
    const memory_mib = this.#job.memoryMib ?? undefined;
    this.#end({ kind: 'crashed', crash: overCap ? { cause: 'out_of_memory', memory_mib } : crash });
  }

  /**
   * For a call from the module, which must not go on.
   * @param {Crash} crash
   */
  #halt(crash) {
    this.#crash(crash);
    throw new Error(crash.cause);
  }

  /** @param {Outcome} outcome */
  #end(outcome) {
    if (this.#over) return;
    this.#over = true;
    this.#send(outcome);
  }
}
