// Hosts the module of a suite. src/runner/platform/wasm/host.h and src/runner/entry/wasm.cpp are the
// other side.

import { separateLoops } from './loop-edges.js';
import { HostedModule } from './module.js';
import { SpanLog } from './spans.js';

export class SuiteModule extends HostedModule {
  /** @type {string | null} */
  #request = null;
  #startupMs = 0;
  #greeted = false;
  /** Its hello, or the reply to a request that a suite's own `main` has taken. */
  #owesAnswer = true;
  #profileLog = this.sampler ?? new SpanLog();

  get #hasOwnMain() {
    return Boolean(this.instance._main);
  }

  /**
   * A suite with its own `main` answers all its requests before this returns.
   * @protected
   * @param {import('./module.js').Factory} factory
   */
  async load(factory) {
    this.instance = this.#settings();
    await factory(this.instance);
    if (!this.#hasOwnMain) this.instance._twintick_start();
    else if (this.#owesAnswer) this.crash({ cause: 'main_returned' });
    return !this.#hasOwnMain;
  }

  /** @param {string} request its reply comes through `send`, now or later */
  serve(request) {
    this.#request = request;
    this.#enter(this.instance._twintick_serve);
  }

  #settings() {
    const { wasm, folder } = this.job;
    const { print, setImmediate, backgroundMs, awaitRequest, files } = this.surroundings;
    const isFirefox = 'InternalError' in globalThis;
    const wasmBinary = isFirefox ? separateLoops(wasm) : wasm;
    const began = performance.now();
    const common = this.settings(this.job, files);
    return {
      ...common,
      wasmBinary,
      arguments: this.job.arguments,
      print,
      printErr: print,
      onRuntimeInitialized: () => {
        this.#startupMs = performance.now() - began;
        this.hasRun = true;
      },
      host: {
        ...common.host,
        setImmediate,
        backgroundMs: backgroundMs ?? (() => 0),
        receive: (/** @type {boolean} */ block) => {
          const request = block || this.#hasOwnMain ? awaitRequest() : this.#request;
          this.#owesAnswer = request !== null;
          return request;
        },
        send: (/** @type {string} */ line, /** @type {boolean} */ block) =>
          this.#relay(JSON.parse(line), block),
        continueSoon: () => queueMicrotask(() => this.#enter(this.instance._twintick_continue)),
        mark: (/** @type {number} */ kind) => this.#profileLog.note(kind),
        exited: (/** @type {number} */ status) => this.crash({ cause: 'exit', status }),
        // A local target has every variable that there is. The answer is whether to go on telling.
        missVariable: (/** @type {string} */ name) => {
          if (!folder) this.miss('variables', name);
          return !folder;
        },
      },
    };
  }

  /** @param {() => void} entry */
  #enter(entry) {
    try {
      if (!this.isOver) entry();
    } catch (error) {
      this.fail(error);
    }
  }

  /**
   * @param {any} message
   * @param {boolean} block
   */
  #relay(message, block) {
    if (this.isOver) return;
    const facts = { module_bytes: this.job.wasm.length, startup_ns: this.#startupMs * 1e6 };
    const first = !this.#greeted;
    this.#greeted = true;
    this.send(
      first
        ? { kind: 'ok', hello: message, own_main: this.#hasOwnMain, ...facts }
        : { kind: 'ok', reply: message, ...(message.done && this.#profileLog.found) },
      block || this.#hasOwnMain,
    );
  }
}
