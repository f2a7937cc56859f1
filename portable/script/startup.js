// Times the loading of a module, and splits it by what the script was waiting for. Nothing else is
// measured in a process where this has stood between a script and the engine.

import { PHASES } from './declarations.js';

/** @typedef {(typeof PHASES)[number]} Phase */

/** Gives each moment to one phase. Where several overlap, that is the latest of `PHASES`. */
class Timeline {
  ms = PHASES.map(() => 0);
  #open = PHASES.map(() => 0);
  #since = 0;

  start() {
    this.ms.fill(0);
    this.#since = performance.now();
  }

  settle() {
    const now = performance.now();
    const phase = this.#open.findLastIndex((count) => count > 0);
    this.ms[phase < 0 ? PHASES.indexOf('glue') : phase] += now - this.#since;
    this.#since = now;
  }

  /** @param {Phase} phase */
  open(phase) {
    const at = PHASES.indexOf(phase);
    const count = (/** @type {number} */ change) => {
      this.settle();
      this.#open[at] += change;
    };
    count(1);
    return () => count(-1);
  }

  /**
   * Waiting begins once the script has nothing more to do.
   * @param {Phase} phase
   * @returns {() => void} ends it
   */
  wait(phase) {
    /** @type {(() => void) | null | undefined} */
    let close;
    queueMicrotask(() => close === null || (close = this.open(phase)));
    return () => {
      close?.();
      close = null;
    };
  }

  /**
   * @param {Phase} phase
   * @param {Function} work
   * @returns {(...args: any[]) => any} the same, with its time and that of a promise that it gives
   */
  timed(phase, work) {
    const timeline = this;
    /** @this {unknown} @param {unknown[]} args */
    return function (...args) {
      const close = timeline.open(phase);
      try {
        const result = new.target ? Reflect.construct(work, args) : work.apply(this, args);
        return result instanceof Promise ? result.finally(timeline.wait(phase)) : result;
      } finally {
        close();
      }
    };
  }
}

/** @typedef {(owner: any, name: string, change: (original: any) => unknown) => void} Replace */

/**
 * @param {Timeline} timeline
 * @param {Replace} replace
 * @param {any} fs Node's, where there is one
 */
function watchReading(timeline, replace, fs) {
  const timed = (/** @type {Function} */ read) => timeline.timed('fetch', read);
  const { Response, XMLHttpRequest } = fs ? /** @type {any} */ ({}) : globalThis;
  replace(globalThis, 'fetch', timed);
  for (const name of ['arrayBuffer', 'bytes', 'blob']) replace(Response?.prototype, name, timed);
  replace(fs ? undefined : ReadableStreamDefaultReader.prototype, 'read', timed);
  replace(fs, 'readFileSync', timed);
  replace(fs?.promises, 'readFile', timed);
  replace(fs, 'readFile', (read) => (/** @type {any[]} */ ...args) => {
    const [callback, end] = [args.pop(), timeline.wait('fetch')];
    timed(read)(...args, (/** @type {unknown[]} */ ...results) => (end(), callback(...results)));
  });
  replace(
    XMLHttpRequest?.prototype,
    'send',
    (send) =>
      /** @this {any} @param {unknown} body */
      function (body) {
        const end = timeline.wait('fetch');
        // This comes before the script's handler of `load`, which may take long.
        this.addEventListener('readystatechange', () => this.readyState === this.DONE && end());
        timed(send).call(this, body);
      },
  );
}

/**
 * @param {Timeline} timeline
 * @param {Replace} replace
 */
function watchWasm(timeline, replace) {
  const { Module, Instance, Table, compile, compileStreaming, instantiate } = WebAssembly;
  /** @type {WeakMap<object, unknown>} */
  const originals = new WeakMap();
  /** Minified names do not tell which export runs the initialisers, so every call counts. */
  const watched = (/** @type {WebAssembly.Instance} */ instance) => {
    const exports = { ...instance.exports };
    for (const [name, value] of Object.entries(exports)) {
      if (typeof value !== 'function') continue;
      exports[name] = timeline.timed('initialisers', value);
      originals.set(exports[name], value);
    }
    return Object.defineProperty(instance, 'exports', { value: exports });
  };
  /** @type {(module: unknown, imports: unknown) => Promise<WebAssembly.Instance>} */
  const instanceOf = (module, imports) =>
    timeline.timed('instantiate', instantiate)(module, imports).then(watched);
  /** @type {(compiler: Function) => (source: unknown, ...rest: unknown[]) => Promise<unknown>} */
  const inTwoSteps = (compiler) => async (source, imports, options) => {
    if (source instanceof Module) return instanceOf(source, imports);
    const module = await compiler(source, options);
    return { module, instance: await instanceOf(module, imports) };
  };
  const compileBytes = timeline.timed('compile', compile);
  /** @type {(response: unknown, options: unknown) => Promise<unknown>} */
  const compileStream = async (response, options) =>
    timeline.timed('compile', compileStreaming)(await response, options);
  /** @type {(type: Function, phase: Phase, then?: Function) => Function} */
  const constructed = (type, phase, then = Object) =>
    new Proxy(type, {
      construct: (_, args) => then(Reflect.construct(timeline.timed(phase, type), args)),
    });
  /** These take nothing but a module's own function. @param {Function} work */
  const withOriginals = (work) =>
    /** @this {unknown} @param {any[]} args */
    function (...args) {
      return work.apply(
        this,
        args.map((each) => originals.get(each) ?? each),
      );
    };

  replace(WebAssembly, 'compile', () => compileBytes);
  replace(WebAssembly, 'compileStreaming', () => compileStream);
  replace(WebAssembly, 'instantiate', () => inTwoSteps(compileBytes));
  replace(WebAssembly, 'instantiateStreaming', () => inTwoSteps(compileStream));
  replace(WebAssembly, 'Module', () => constructed(Module, 'compile'));
  replace(WebAssembly, 'Instance', () => constructed(Instance, 'instantiate', watched));
  replace(WebAssembly, 'promising', withOriginals);
  replace(Table.prototype, 'set', withOriginals);
}

/**
 * @param {() => unknown} load
 * @param {any} [fs] Node's, where there is one
 * @returns {Promise<{wholeMs: number, phasesMs: number[]}>} in the order of `PHASES`
 */
export async function timeStartUp(load, fs) {
  const timeline = new Timeline();
  /** @type {(() => void)[]} */
  const undoings = [];
  /** @type {Replace} */
  const replace = (owner, name, change) => {
    const original = owner?.[name];
    if (!original) return;
    owner[name] = change(original);
    undoings.push(() => (owner[name] = original));
  };
  watchReading(timeline, replace, fs);
  watchWasm(timeline, replace);
  try {
    // The first use of this code is no part of the script's time.
    await timeline.timed('fetch', async () => {})();
    timeline.start();
    const began = performance.now();
    await load();
    const wholeMs = performance.now() - began;
    timeline.settle();
    return { wholeMs, phasesMs: [...timeline.ms] };
  } finally {
    for (const undo of undoings) undo();
  }
}
