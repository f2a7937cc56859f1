// The loop around a benchmark's body. src/runner/script/script.cpp says how often it goes round.

import { Digest } from '../program/output.js';

/** @typedef {Record<string, (...numbers: number[]) => void>} Runner the exports of that file */

// Where results are kept from the optimiser. A number would be allocated in order to be kept as
// anything else.
const number = new Float64Array(1);
/** @type {{value: unknown}} */
const other = { value: undefined };

/** @param {any} value */
const isPromise = (value) => typeof value?.then === 'function';

/**
 * A process runs one benchmark, so the call in here has one target.
 * @param {(input: unknown) => unknown} body
 * @param {unknown} input
 * @param {number} count
 */
function twintickLoop(body, input, count) {
  for (let done = 0; done < count; done++) {
    const value = body(input);
    if (typeof value === 'number') number[0] = value;
    else other.value = value;
  }
}

/** @param {unknown} value */
function digestOf(value) {
  const bytesOf = (/** @type {any} */ view) =>
    new Uint8Array(view.buffer ?? view, view.byteOffset, view.byteLength);
  const isBinary = (/** @type {unknown} */ each) =>
    each instanceof ArrayBuffer || ArrayBuffer.isView(each);
  /** JSON would show each of these as {}, or refuse it. @type {(key: string, each: any) => any} */
  const plain = (_, each) => {
    if (isBinary(each)) return Digest.of([bytesOf(each)]).toJSON();
    if (each instanceof Map || each instanceof Set) return [...each];
    return typeof each === 'bigint' ? String(each) : each;
  };
  const text = () => (typeof value === 'string' ? value : JSON.stringify(value, plain));
  const bytes = isBinary(value) ? bytesOf(value) : new TextEncoder().encode(text());
  return BigInt(`0x${Digest.of([bytes]).toJSON()}`);
}

export class Loop {
  /** The body returns a promise. */
  waits = false;
  #declared;
  #runner;
  #fail;
  /** What `setup` has given. @type {unknown} */
  #shared;

  /**
   * @param {import('./declarations.js').Declared} declared
   * @param {Runner} runner
   * @param {(error: unknown) => void} fail
   */
  constructor(declared, runner, fail) {
    this.#declared = declared;
    this.#runner = runner;
    this.#fail = fail;
    this.bytes = declared.bytes ?? 0;
    this.hasChecksum = Boolean(declared.checksum);
  }

  /**
   * The runner has to know beforehand whether a call waits, so the first one is made here.
   * @returns {Promise<number>} its milliseconds
   */
  async prepare() {
    const { setup, body } = this.#declared;
    this.#shared = await setup?.();
    const input = this.#input();
    // The first reading of a clock is slow too.
    performance.now();
    const began = performance.now();
    const value = body(input);
    this.waits = isPromise(value);
    if (this.waits) await value;
    return performance.now() - began;
  }

  /** @param {number} count */
  loop(count) {
    if (this.waits) {
      this.#loopWaiting(count).catch(this.#fail);
      return;
    }
    this.#telling(() => {
      const { body, beforeEach } = this.#declared;
      other.value = number;
      if (!beforeEach) twintickLoop(body, this.#shared, count);
      else for (let left = count; left > 0; left--) twintickLoop(body, this.#untimedInput(), 1);
      if (isPromise(other.value))
        throw new Error('the body returns a promise only at times; declare it async');
    });
  }

  /** Hands the runner the checksum of the latest result. */
  check() {
    this.#telling(() => {
      const { checksum } = this.#declared;
      const result = other.value === number ? number[0] : other.value;
      const value = typeof checksum === 'function' ? checksum(result) : result;
      if (value === undefined || isPromise(value))
        throw new Error(`its checksum is ${value ? 'a promise' : 'undefined'}; return a value`);
      if (typeof value === 'number' && !Number.isInteger(value))
        return this.#runner._twintick_script_floating_checksum(value);
      const isWhole = ['number', 'bigint', 'boolean'].includes(typeof value);
      const whole = isWhole ? BigInt(/** @type {number} */ (value)) : digestOf(value);
      const [high, low] = [whole >> 32n, whole].map((half) => Number(BigInt.asUintN(32, half)));
      return this.#runner._twintick_script_whole_checksum(high, low);
    });
  }

  /** @param {number} count */
  async #loopWaiting(count) {
    const { body, beforeEach } = this.#declared;
    for (let left = count; left > 0; left--)
      other.value = await body(beforeEach ? this.#untimedInput() : this.#shared);
    this.#runner._twintick_script_end();
  }

  #input() {
    const { beforeEach } = this.#declared;
    const input = beforeEach ? beforeEach(this.#shared) : this.#shared;
    if (isPromise(input)) throw new Error('beforeEach must not return a promise; wait in setup');
    return input;
  }

  #untimedInput() {
    this.#runner._twintick_script_pause();
    const input = this.#input();
    this.#runner._twintick_script_resume();
    return input;
  }

  /**
   * On its way through the runner, what the script throws could be taken for the runner's own.
   * @param {() => void} work
   */
  #telling(work) {
    try {
      work();
    } catch (error) {
      this.#fail(error);
      throw error;
    }
  }
}
