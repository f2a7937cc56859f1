// Samples a marked twin of a module, which shell/profile/marked-module.js makes. As it runs, a twin
// stores the number of the stretch of code that it has reached, and a second thread reads that.

import { MARK } from './spans.js';

/**
 * Calls `body` on a thread of its own, and resolves once that has called `started`.
 * @typedef {<T>(body: (data: T, started: () => void) => void, data: T) => Promise<void>} StartThread
 */

/** Where the number is stored. Emscripten keeps no data this low, and a stack ends just below. */
export const MARK_ADDRESS = 16;
/** A twin ends with this empty custom section. */
export const TWIN_SECTION = [0, 15, 14, ...[...'twintick.marks'].map((each) => each.charCodeAt(0))];

const MOST_SAMPLES = 1 << 18;
const [TIMED, COUNT] = [0, 1];

/**
 * It runs from its text, so it uses nothing else of this file.
 * @param {Record<'mark' | 'timed' | 'count' | 'seen', Int32Array>} shared
 * @param {() => void} started
 */
function sample({ mark, timed, count, seen }, started) {
  const never = new Int32Array(new SharedArrayBuffer(4));
  let last = 0;
  started();
  while (Atomics.load(count, 0) < seen.length) {
    // The intervals vary, so that they cannot fall in step with a loop.
    Atomics.wait(never, 0, 0, 0.05 + 0.2 * Math.random());
    // Running code stores a mark again at once. Where none has come, the last is seen as negative.
    const stored = Atomics.exchange(mark, 0, -1);
    last = stored < 0 ? -Math.abs(last) : stored;
    if (Atomics.load(timed, 0)) seen[Atomics.add(count, 0, 1)] = last;
  }
}

/** Emscripten's script does not expect shared memory, which browsers refuse in these two. */
function acceptSharedMemory() {
  const { decode } = TextDecoder.prototype;
  TextDecoder.prototype.decode = function (/** @type {any} */ bytes, /** @type {any} */ options) {
    return decode.call(this, bytes?.slice?.() ?? bytes, options);
  };
  const fill = crypto.getRandomValues.bind(crypto);
  crypto.getRandomValues = (/** @type {any} */ view) => (view.set(fill(view.slice())), view);
}

export class MarkSampler {
  #state = new Int32Array(new SharedArrayBuffer(8));
  #seen = new Int32Array(new SharedArrayBuffer(4 * MOST_SAMPLES));
  #kept = 0;

  /**
   * A twin has its process or Worker to itself, so the globals there are adapted to it.
   * @param {Uint8Array} wasm a module that is about to start
   * @param {StartThread} [startThread]
   * @returns {MarkSampler | undefined} if it is a twin
   */
  static of(wasm, startThread) {
    const end = wasm.subarray(-TWIN_SECTION.length);
    if (!startThread || TWIN_SECTION.some((byte, at) => byte !== end[at])) return undefined;
    const sampler = new MarkSampler();
    acceptSharedMemory();
    const { instantiate } = WebAssembly;
    /** @type {(code: any, imports: any) => Promise<unknown>} */
    const instantiateAndSample = async (code, imports) => {
      Object.assign(WebAssembly, { instantiate });
      const made = /** @type {any} */ (await instantiate(code, imports));
      const { buffer } = (made.instance ?? made).exports.memory ?? imports.env.memory;
      await startThread(sample, {
        mark: new Int32Array(buffer, MARK_ADDRESS, 1),
        timed: sampler.#state.subarray(TIMED),
        count: sampler.#state.subarray(COUNT),
        seen: sampler.#seen,
      });
      return made;
    };
    Object.assign(WebAssembly, { instantiate: instantiateAndSample });
    return sampler;
  }

  /** @param {number} kind as for a `SpanLog` */
  note(kind) {
    if (kind === MARK.edge) Atomics.xor(this.#state, TIMED, 1);
    else if (kind === MARK.keep) this.#kept = Atomics.load(this.#state, COUNT);
    else Atomics.store(this.#state, COUNT, this.#kept);
  }

  get found() {
    /** @type {Record<number, number>} */
    const marks = {};
    for (const mark of this.#seen.subarray(0, this.#kept)) marks[mark] = (marks[mark] ?? 0) + 1;
    return { marks };
  }
}
