// What a profiler has seen, for the core. src/model/profile.h says what each field means.

/** @import {Disassembly, ProfiledFunction, ProfiledStack} from '../../portable/types.js' */

/** Microseconds between two samples of an engine's profiler. */
export const INTERVAL_US = 400;

/** The code of so many functions is read, if each has this share of the samples. */
const MOST_DISASSEMBLED = 6;
const LEAST_DISASSEMBLED_SHARE = 0.02;

/** Its message becomes the reason why a column has no profile. */
export class NoProfile extends Error {}

export class Profile {
  /** @type {ProfiledFunction[]} */
  functions = [];
  /** @type {(ProfiledStack & {address: number})[]} */
  stacks = [];
  /** @type {Disassembly[]} */
  disassemblies = [];
  /** @type {Map<unknown, number>} */
  #positions = new Map();
  /** @type {Map<string, Profile['stacks'][number]>} */
  #stacks = new Map();

  /** @param {boolean} seesInlining */
  constructor(seesInlining) {
    this.sees_inlining = seesInlining;
  }

  /**
   * @param {ProfiledFunction} described
   * @param {unknown} [key] tells it from others, if its description does not
   * @returns {number} its position
   */
  frame(described, key = JSON.stringify(described)) {
    const position = this.#positions.get(key) ?? this.functions.push(described) - 1;
    this.#positions.set(key, position);
    return position;
  }

  /**
   * @param {number[]} frames the outermost first
   * @param {number} [address]
   */
  addSample(frames, address = 0) {
    const key = `${frames} ${address}`;
    const stack = this.#stacks.get(key) ?? { frames, samples: 0, address };
    if (stack.samples++ === 0) this.stacks.push(stack);
    this.#stacks.set(key, stack);
  }

  /** @param {number} position of a function that is not inlined */
  stacksIn(position) {
    const called = (/** @type {number} */ frame) => !this.functions[frame].inlined;
    return this.stacks.filter(({ frames }) => frames.findLast(called) === position);
  }

  /**
   * @template {{position: number}} T
   * @param {T[]} candidates
   * @returns {T[]} those whose code is worth reading
   */
  hottest(candidates) {
    /** @type {(stacks: Profile['stacks']) => number} */
    const count = (stacks) => stacks.reduce((sum, { samples }) => sum + samples, 0);
    const least = LEAST_DISASSEMBLED_SHARE * count(this.stacks);
    return candidates
      .map((candidate) => ({ candidate, samples: count(this.stacksIn(candidate.position)) }))
      .filter(({ samples }) => samples > 0 && samples >= least)
      .sort((one, other) => other.samples - one.samples)
      .slice(0, MOST_DISASSEMBLED)
      .map(({ candidate }) => candidate);
  }
}
