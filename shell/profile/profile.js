// What a profiler has seen, for the core. src/model/profile.h says what each field means.

import { causesOfSamples, TRANSFER } from './skid.js';

/** @import {Disassembly, Instruction, ProfiledFunction, ProfiledStack} from '../../portable/types.js' */
/** @import {CodeSymbol, SourceFrame} from './llvm.js' */

/**
 * A position in `Profile.functions`, and the line that is reached there, or 0.
 * @typedef {{frame: number, line: number}} Place
 */

/** Microseconds between two samples of an engine's profiler. */
export const INTERVAL_US = 400;

/** The code of so many functions is read, if each has this share of the samples. */
const MOST_DISASSEMBLED = 12;
const LEAST_DISASSEMBLED_SHARE = 0.02;

/** With fewer instructions and no branch, samples fall as much beside a function as in it. */
const LEAST_PLACED_SIZE = 8;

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
   * Also notes that the functions have code on these lines.
   * @param {CodeSymbol} symbol
   * @param {SourceFrame[]} sources of one of its instructions
   * @returns {Place[]} the outermost first
   */
  placesOf(symbol, sources) {
    /** @type {Place[]} */
    const places = [];
    for (const source of sources.toReversed()) {
      const file = source.StartFileName || (source.Line ? source.FileName : '');
      const described = { name: source.FunctionName, file, line: source.StartLine };
      const key = JSON.stringify([described, source.lambda]);
      const frame = places.length
        ? this.frame({ ...described, inlined: true }, key)
        : this.frame({ ...described, name: symbol.name }, symbol);
      const own = this.functions[frame];
      own.file ||= file;
      own.line ||= source.StartLine;
      const line = source.FileName === own.file ? source.Line : 0;
      if (line && !(own.code_lines ??= []).includes(line)) own.code_lines.push(line);
      places.push({ frame, line });
    }
    return places.length ? places : [{ frame: this.frame({ name: symbol.name }, symbol), line: 0 }];
  }

  /**
   * Notes which of the functions inlined in this code are tiny.
   * @param {{instruction: Instruction, places: Place[]}[]} steps
   * @param {(instruction: Instruction) => unknown} identity instructions with the same count once
   */
  noteSizes(steps, identity) {
    /** @type {Map<string, Set<unknown>>} */
    const copies = new Map();
    for (const { instruction, places } of steps) {
      let call = '';
      for (const { frame, line } of places) {
        const copy = copies.get((call += ` ${frame}`)) ?? new Set();
        copies.set(call, copy.add(identity(instruction)));
        const tiny = copy.size < LEAST_PLACED_SIZE && !TRANSFER.test(instruction.text);
        this.functions[frame].tiny = tiny && this.functions[frame].tiny !== false;
        call += `:${line}`;
      }
    }
  }

  /**
   * @param {Place[]} places the outermost first
   * @param {number} [address]
   */
  addSample(places, address = 0) {
    const frames = places.map(({ frame }) => frame);
    const lines = places.map(({ line }) => line);
    const key = `${frames} ${lines} ${address}`;
    const stack = this.#stacks.get(key) ?? { frames, lines, samples: 0, address };
    if (stack.samples++ === 0) this.stacks.push(stack);
    this.#stacks.set(key, stack);
  }

  /** @param {number} position of a function that is not inlined */
  stacksIn(position) {
    const called = (/** @type {number} */ frame) => !this.functions[frame].inlined;
    return this.stacks.filter(({ frames }) => frames.findLast(called) === position);
  }

  /**
   * Moves the samples of a function to the instructions that took their time.
   * @param {number} position of a function that is not inlined
   * @param {{instruction: Instruction, places: Place[]}[]} steps its machine code
   */
  undoSkid(position, steps) {
    const causes = causesOfSamples(steps.map(({ instruction }) => instruction));
    for (const stack of this.stacksIn(position)) {
      const cause = causes.get(stack.address);
      if (cause === undefined) continue;
      const { instruction, places } = steps[cause];
      const depth = stack.frames.lastIndexOf(position);
      stack.frames.splice(depth, Infinity, ...places.map(({ frame }) => frame));
      stack.lines?.splice(depth, Infinity, ...places.map(({ line }) => line));
      stack.address = instruction.address;
    }
  }

  /**
   * @param {number} position of a function that is not inlined
   * @param {Disassembly['kind']} kind
   * @param {Instruction[]} plain its code, which gets the samples
   */
  addCode(position, kind, plain) {
    const counts = new Map();
    for (const { address, samples } of this.stacksIn(position))
      counts.set(address, (counts.get(address) ?? 0) + samples);
    const instructions = plain.map((each) => ({ ...each, samples: counts.get(each.address) ?? 0 }));
    this.disassemblies.push({ function: position, kind, instructions });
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
