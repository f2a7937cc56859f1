// Hosts the module of a program that is timed as a whole. Each request runs `main` in an instance of
// its own, and only the first of these is fresh to the engine. src/runner/program/wasm.cpp is the
// other side.

import { HostedModule, unseen } from '../module.js';
import { SpanLog } from '../spans.js';
import { openStandardStreams, Sink, withData, writtenBelow } from './files.js';
import { concluded, helloOf } from './index.js';
import { Output } from './output.js';
import { clockStepMs, Stopwatch } from './stopwatch.js';

/** @import {Outcome} from '../types.js' */
/** @import {HostFiles} from '../inputs.js' */

/** For an engine to finish optimising what an instance has made hot. */
const OPTIMISING_MS = 200;
/** A time-out shows what the host has been told of standard error: all at first, and then less. */
const EAGER_TELLINGS = 100;
const TELLING_MS = 100;

export class ProgramModule extends HostedModule {
  #program;
  #inputs;
  /** @type {import('../module.js').Factory | undefined} */
  #factory;
  /** @type {Promise<WebAssembly.Module> | undefined} */
  #compiled;
  #stopwatch = new Stopwatch();
  #stepMs = 0;
  /** @type {Sink[]} */
  #sinks = [];
  #told = { times: 0, at: 0, bytes: 0 };
  /** @type {import('../types.js').Procedure | undefined} of the latest request */
  #procedure;
  /** @type {object | undefined} what `main` has left in the module */
  #readings;
  #countsAllocations = false;

  /**
   * @param {import('../module.js').Job & {program: import('./index.js').Launch}} job
   * @param {import('../module.js').Surroundings} surroundings
   */
  constructor(job, surroundings) {
    super(job, surroundings);
    this.#program = job.program;
    this.#inputs = withData(job, surroundings.files);
  }

  /**
   * @protected
   * @param {import('../module.js').Factory} factory
   */
  async load(factory) {
    this.#factory = factory;
    this.#stepMs = clockStepMs();
    await this.#instantiate(unseen(this.job.wasm));
    const clock = { clock: 'performance.now', clock_step_ns: this.#stepMs * 1e6 };
    const startup_ns = this.#stopwatch.elapsedMs * 1e6;
    const hello = helloOf(this.#program, clock);
    if (!this.isOver)
      this.send({ kind: 'ok', hello, module_bytes: this.job.wasm.length, startup_ns });
    return true;
  }

  /** @param {string} request */
  serve(request) {
    this.#invoke(JSON.parse(request).procedure).catch((error) => this.fail(error));
  }

  /** @param {import('../types.js').Procedure} procedure */
  async #invoke(procedure) {
    if (this.#procedure) {
      await new Promise((resolve) => setTimeout(resolve, OPTIMISING_MS));
      await this.#instantiate(this.job.wasm);
    }
    this.#procedure = procedure;
    this.#stopwatch = new Stopwatch(
      procedure.profile ? (this.sampler ?? new SpanLog()) : undefined,
    );
    this.instance.callMain([...this.#program.arguments]);
  }

  /** @param {Uint8Array} wasm */
  async #instantiate(wasm) {
    const { folder, stdin, files } = this.#inputs;
    /** @type {<T>(work: () => T) => T} */
    const untimed = (work) => this.#stopwatch.untimed(work);
    /** Natively the system's cache has these. @type {HostFiles} */
    const untimedFiles = {
      inPieces: true,
      examine: (path) => untimed(() => files.examine(path)),
      list: (path) => untimed(() => files.list(path)),
      read: (...what) => untimed(() => files.read(...what)),
    };
    this.#sinks = [1, 2].map(() => new Sink(new Output(Boolean(this.#program.times)), untimed));
    this.#readings = undefined;
    const [stdout, stderr] = this.#sinks;
    /** @type {((bytes: Uint8Array) => void)[]} */
    const writers = [(bytes) => stdout.write(bytes), (bytes) => this.#writeError(stderr, bytes)];
    const [print, printErr] = writers.map(
      (write) => (/** @type {string} */ line) => write(new TextEncoder().encode(`${line}\n`)),
    );
    const common = this.settings({ folder, variables: this.job.variables }, untimedFiles);
    this.instance = {
      ...common,
      thisProgram: this.#program.name,
      noInitialRun: true,
      print,
      printErr,
      preRun: [
        () => {
          untimed(() => common.preRun.forEach((prepare) => prepare()));
          untimed(() => openStandardStreams(this.instance.FS, stdin, writers));
        },
      ],
      instantiateWasm: (/** @type {any} */ imports, /** @type {Function} */ receive) => {
        this.#link(wasm, imports, receive).catch((error) => this.fail(error));
        return {};
      },
      onExit: (/** @type {number} */ status) => this.#exited(status),
    };
    this.#stopwatch.start();
    await this.#factory?.(this.instance);
    this.#stopwatch.stop();
  }

  /**
   * Stands between the module and its script, on the way into `main` and on the ways out.
   * @param {Uint8Array} wasm
   * @param {Record<string, Record<string, any>>} imports
   * @param {Function} receive
   */
  async #link(wasm, imports, receive) {
    for (const [scope, name] of [
      ['env', 'exit'],
      ['wasi_snapshot_preview1', 'proc_exit'],
    ]) {
      const leave = imports[scope]?.[name];
      if (leave)
        imports[scope][name] = (/** @type {number} */ status) => leave(this.#leave(status));
    }
    this.#compiled ??= WebAssembly.compile(/** @type {BufferSource} */ (wasm));
    const module = await this.#compiled;
    /** @type {Record<string, any>} */
    const exports = { ...(await WebAssembly.instantiate(module, imports)).exports };
    for (const name of ['main', '__main_argc_argv'].filter((each) => exports[each])) {
      const main = exports[name];
      exports[name] = (/** @type {unknown[]} */ ...args) => {
        this.#countsAllocations =
          Boolean(this.#procedure?.allocations) && this.instance._twintick_count_allocations();
        this.#stopwatch.start();
        return this.#leave(main(...args));
      };
    }
    receive({ exports }, module);
    this.hasRun = true;
  }

  /**
   * The first way out counts.
   * @param {number} status
   */
  #leave(status) {
    this.#stopwatch.stop();
    this.#readings ??= {
      peak_memory_bytes: this.instance._twintick_heap_top(),
      counters: this.#procedure?.allocations ? this.#allocations() : [],
    };
    return status;
  }

  #allocations() {
    return ['allocations', 'allocated_bytes'].map((name) => ({
      name,
      instrument: 'heap',
      kind: 'per_iteration',
      value: this.#countsAllocations ? this.instance[`_twintick_${name}`]() : null,
      reason: 'it replaces malloc',
    }));
  }

  /** @param {number} status */
  #exited(status) {
    this.#leave(status);
    if (status !== 0 || !this.#procedure) this.crash({ cause: 'exit', status });
    if (this.isOver) return;
    const { elapsedMs, pauses, found } = this.#stopwatch;
    const samples = { iterations: [1], elapsed_ns: [elapsedMs * 1e6], pauses: [pauses] };
    const round = { ...this.#readings, index: 0, clock_step_ns: this.#stepMs * 1e6, samples };
    const reply = /** @type {Outcome['reply']} */ ({ status: 'ok', done: true, round });
    const outcome = this.#concluded({ kind: 'ok', reply, ...found });
    if (outcome.kind === 'ok') this.send(outcome);
    else super.end(outcome);
  }

  /**
   * @protected
   * @param {Outcome} outcome
   */
  end(outcome) {
    super.end(this.#sinks.length > 0 ? this.#concluded(outcome) : outcome);
  }

  /** @param {Outcome} outcome */
  #concluded(outcome) {
    const { folder, files } = this.#inputs;
    const [stdout, stderr] = this.#sinks.map((sink) => (sink.flush(), sink.output));
    const written = () => {
      const { node } = this.instance.FS.lookupPath(folder);
      return writtenBelow(node, folder, files);
    };
    return concluded(this.#program, outcome, { stdout, stderr, written });
  }

  /**
   * @param {Sink} stderr
   * @param {Uint8Array} bytes
   */
  #writeError(stderr, bytes) {
    stderr.write(bytes);
    const told = this.#told;
    const isDue = told.times < EAGER_TELLINGS || performance.now() > told.at + TELLING_MS;
    if (!isDue || bytes.at(-1) !== 0x0a) return;
    this.#stopwatch.untimed(() => {
      stderr.flush();
      const { tail, bytes: all } = stderr.output;
      this.surroundings.print(tail.slice(told.bytes - all).trimEnd());
      this.#told = { times: told.times + 1, at: performance.now(), bytes: all };
    });
  }
}
