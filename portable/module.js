// Hosts a measuring module: in a child process, a Worker or a page. src/runner/platform/wasm/host.h and
// src/runner/entry/wasm.cpp are the other side.

/** @import {Outcome} from './types.js' */

/**
 * @typedef {object} Job
 * @property {string} variant
 * @property {Uint8Array} wasm
 * @property {number} poolSize the Workers to prepare for threads
 * @property {{cwd: string, files: {path: string, bytes: Uint8Array}[]}} [data]
 */

/**
 * @typedef {object} Surroundings
 * @property {(outcome: Outcome) => void} send gets the hello, each reply, and a crash
 * @property {() => string | null} awaitRequest blocks; only a suite with its own `main` calls it
 * @property {(line: string) => void} print the suite's own output
 * @property {(callback: () => void) => void} setImmediate
 * @property {() => number} [backgroundMs] CPU time of the engine's other threads
 * @property {() => void} [onLoaded] the module and its threads' Workers are there
 * @property {Blob} [script] the module's script, from which a browser starts threads
 */

/**
 * @param {string} variant
 * @returns {string} why this engine cannot run the variant; empty if it can
 */
export function whyUnavailable(variant) {
  if (variant === 'jspi' && !('Suspending' in WebAssembly)) {
    return 'this engine has no JSPI; it needs Node 24, or a recent Chromium or Firefox';
  }
  if (variant === 'threads' && 'Bun' in globalThis) {
    return "Emscripten's threads hang under Bun; use Node or a browser";
  }
  if (variant === 'threads' && typeof SharedArrayBuffer === 'undefined') {
    return 'threads need a cross-origin isolated page; open it through twintick serve';
  }
  return '';
}

/**
 * @param {any} fs Emscripten's file system
 * @param {NonNullable<Job['data']>} data
 */
function mount(fs, { cwd, files }) {
  fs.mkdirTree(`/${cwd}`);
  fs.chdir(`/${cwd}`);
  for (const { path, bytes } of files) {
    fs.mkdirTree(path.slice(0, path.lastIndexOf('/') + 1));
    fs.writeFile(path, bytes, { canOwn: true });
  }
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
  #over = false;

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
    const message = whyUnavailable(this.#job.variant);
    if (message) {
      this.#end({ kind: 'unavailable', message });
      return false;
    }
    try {
      this.#instance = this.#settings();
      await factory(this.#instance);
      if (!this.hasOwnMain) this.#instance._twintick_start();
      else if (!this.#greeted) this.#crash('main returned without running the benchmarks');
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
    if (!this.#over) this.#crash(this.#explain(error));
  }

  #settings() {
    const { wasm, data, poolSize } = this.#job;
    const { print, script, setImmediate, backgroundMs, awaitRequest } = this.#surroundings;
    const began = performance.now();
    return {
      wasmBinary: wasm,
      mainScriptUrlOrBlob: script,
      poolSize,
      print,
      printErr: print,
      preRun: data ? [() => mount(this.#instance.FS, data)] : [],
      onRuntimeInitialized: () => {
        this.#startupMs = performance.now() - began;
        this.#surroundings.onLoaded?.();
      },
      onAbort: (/** @type {unknown} */ why) => this.#crash(why ? `aborted: ${why}` : 'aborted'),
      host: {
        setImmediate,
        backgroundMs: backgroundMs ?? (() => 0),
        receive: () => (this.hasOwnMain ? awaitRequest() : this.#request),
        send: (/** @type {string} */ line) => this.#relay(JSON.parse(line)),
        continueSoon: () => queueMicrotask(() => this.#enter(this.#instance._twintick_continue)),
        exited: (/** @type {number} */ status) => this.#crash(`called exit(${status})`),
      },
    };
  }

  /** @param {() => void} entry */
  #enter(entry) {
    try {
      if (!this.#over) entry();
    } catch (error) {
      this.fail(error);
    }
  }

  /** @param {any} message */
  #relay(message) {
    if (this.#over) return;
    const facts = { module_bytes: this.#job.wasm.length, startup_ns: this.#startupMs * 1e6 };
    const first = !this.#greeted;
    this.#greeted = true;
    this.#surroundings.send(
      first
        ? { kind: 'ok', hello: message, own_main: this.hasOwnMain, ...facts }
        : { kind: 'ok', reply: message },
    );
  }

  /** @param {unknown} error */
  #explain(error) {
    const text = String(/** @type {Error} */ (error)?.message ?? error).slice(0, 500);
    if (/call stack|too much recursion/i.test(text)) return "stack overflow (the engine's stack)";
    if (error instanceof WebAssembly.RuntimeError) {
      return this.#instance._twintick_stack_overflowed?.()
        ? 'stack overflow'
        : `wasm trap: ${text}`;
    }
    const thrownInCpp = Object.prototype.toString.call(error) === '[object WebAssembly.Exception]';
    return thrownInCpp ? 'uncaught C++ exception' : `JavaScript error: ${text}`;
  }

  /** @param {string} message */
  #crash(message) {
    this.#end({ kind: 'crashed', message });
  }

  /** @param {Outcome} outcome */
  #end(outcome) {
    if (this.#over) return;
    this.#over = true;
    this.#surroundings.send(outcome);
  }
}
