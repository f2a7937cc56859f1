// Names the samples of an engine's profiler. They tell only the called functions, so a marked twin of
// the module tells where in those the time goes, and the module's DWARF what was inlined there.

import { existsSync, readFileSync } from 'node:fs';
import { disassemble, readSymbols } from './llvm.js';
import { markedModule } from './marked-module.js';
import { filesOf } from './optimised.js';
import { NoProfile, Profile } from './profile.js';
import { isOperation, spreadOver, stretchesOf, timesSeen } from './stretches.js';
import { readSources } from './wasm-sources.js';

/** @import {CodeSymbol} from './llvm.js' */
/** @import {Place} from './profile.js' */
/** @import {Engine, Step} from './stretches.js' */
/** @import {TwinRun} from './twin.js' */

/**
 * A wasm function, by a position in the module's file; a function of a script, by its place there;
 * or a part of the engine.
 * @typedef {{offset: number, name?: string} | {name: string, script?: {url: string, line: number}, isGenerated?: boolean}} EngineFrame
 */
/**
 * `time` is on the clock of the module's thread, and the outermost frame comes first.
 * @typedef {{time: number, frames: EngineFrame[]}} EngineSample
 */

/** Engines' names for their ways into and out of wasm. */
export const INTO_WASM = /js-?to-?wasm|entry trampoline|^\(root\)$|^js::RunScript$|^Worker\w+::/i;
export const OUT_OF_WASM = /wasm-?to-?js|^(fast|slow) exit trampoline \(/i;

/** @typedef {CodeSymbol | number} Called a wasm function, or the position of any other */

/** The code of so many functions is read, and of so many callers, if each has this share. */
const MOST_READ = 64;
const LEAST_READ_SHARE = 0.004;
/** What these instructions stand for. @type {Record<string, string>} */
const COPIES = { 'memory.copy': 'memcpy', 'memory.fill': 'memset' };

/** @param {string} stem of a module's files */
export function checkHasNames(stem) {
  if (!existsSync(filesOf(stem).linked)) {
    throw new NoProfile("a bundle's wasm has no names; give explain the sources");
  }
}

/**
 * @param {Called[][]} groups
 * @returns {Map<CodeSymbol, number>} in how many each of the most frequent wasm functions is
 */
function mostFrequent(groups) {
  const counts = new Map();
  for (const called of groups.flatMap((group) => [...new Set(group)]))
    if (typeof called === 'object') counts.set(called, (counts.get(called) ?? 0) + 1);
  const frequent = [...counts].filter(([, count]) => count >= LEAST_READ_SHARE * groups.length);
  return new Map(frequent.sort(([, one], [, other]) => other - one).slice(0, MOST_READ));
}

/**
 * @param {Place[]} one
 * @param {Place[]} other
 * @returns {Place[]} as much as is true of both
 */
function shared(one, other) {
  const parting = one.findIndex(({ frame }, depth) => frame !== other[depth]?.frame);
  return one
    .slice(0, parting < 0 ? undefined : parting)
    .map(({ frame, line }, depth) => ({ frame, line: line === other[depth].line ? line : 0 }));
}

export class WasmProfile extends Profile {
  /** @type {string | undefined} */
  why_blind;
  /** @type {number | undefined} */
  marked_ns;
  #stem;
  #symbolAt;
  #scriptLines;
  /** Of each function with samples, its position. @type {Map<CodeSymbol, number>} */
  #positions = new Map();
  /** Of the functions that have been read. @type {Map<CodeSymbol, Step[]>} */
  #code = new Map();
  /** @type {Map<string, Place[]>} */
  #calls = new Map();

  /**
   * @param {string} stem of the module's files
   * @param {EngineSample[]} samples
   * @param {Engine} engine
   * @param {(twin: Uint8Array) => Promise<TwinRun>} runTwin
   */
  static async of(stem, samples, engine, runTwin) {
    const profile = new WasmProfile(stem, await readSymbols(`${stem}.wasm`));
    /** @type {Map<EngineFrame, Called[]>} */
    const known = new Map();
    const stacks = samples.map(({ frames }) =>
      frames.flatMap((frame) => {
        known.set(frame, known.get(frame) ?? profile.#calledAt(frame));
        return known.get(frame) ?? [];
      }),
    );
    const hot = mostFrequent(stacks.map((stack) => stack.slice(-1)));
    const callers = mostFrequent(stacks.map((stack) => stack.slice(0, -1)));
    await profile.#read(new Set(stacks.flat()), hot, callers);
    const steps = await profile.#sampleSteps(hot, engine, runTwin);
    for (const stack of stacks) profile.#addStack(stack, steps);
    for (const { position, symbol } of profile.hottestFunctions()) {
      const code = profile.#code.get(symbol)?.map(({ instruction }) => instruction);
      if (code) profile.addCode(position, 'wasm', code);
    }
    return profile;
  }

  /**
   * @param {string} stem
   * @param {(offset: number) => CodeSymbol | undefined} symbolAt
   */
  constructor(stem, symbolAt) {
    super(true);
    this.#stem = stem;
    this.#symbolAt = symbolAt;
    this.#scriptLines = readFileSync(`${stem}.js`, 'utf8').split('\n').length;
  }

  get wasmFunctions() {
    return [...this.#positions].map(([symbol, position]) => ({ position, symbol }));
  }

  hottestFunctions() {
    return this.hottest(this.wasmFunctions);
  }

  /**
   * @param {EngineFrame} frame
   * @returns {Called[]} none for a frame of twintick's own scripts, or one that only leads on
   */
  #calledAt(frame) {
    if ('offset' in frame) {
      const symbol = this.#symbolAt(frame.offset);
      return symbol ? [symbol] : [];
    }
    const { name, script } = frame;
    if (OUT_OF_WASM.test(name)) return [this.frame({ name: '(wasm to JS)', origin: 'script' })];
    if (INTO_WASM.test(name)) return [];
    if (!script) {
      const origin = /^\((?!garbage collector)|^call to native|\(in wasm\)$/.test(name)
        ? 'system'
        : 'script';
      return [this.frame({ name, origin })];
    }
    // In a Worker, the host's script follows the module's.
    const own = script.url.startsWith('blob:')
      ? script.line <= this.#scriptLines
      : /\/wasm\/[^/]+\.js$/.test(script.url);
    const place = { file: `${this.#stem}.js`, line: script.line };
    return own
      ? [this.frame({ name: name || `(line ${script.line})`, ...place, origin: 'script' })]
      : [];
  }

  /**
   * @param {Set<Called>} all these get a position
   * @param {Map<CodeSymbol, number>} hot each operation of these gets its places
   * @param {Map<CodeSymbol, number>} callers and each call of these
   */
  async #read(all, hot, callers) {
    const symbols = [...all].filter((called) => typeof called === 'object');
    const sources = await readSources(this.#stem);
    const starts = await sources.ofFunctions(symbols);
    for (const [at, symbol] of symbols.entries())
      this.#positions.set(symbol, this.placesOf(symbol, [starts[at]])[0].frame);

    for (const symbol of new Set([...hot.keys(), ...callers.keys()])) {
      const code = await disassemble(`${this.#stem}.wasm`, symbol);
      const steps = code.map((instruction) => ({ instruction, places: [] }));
      this.#code.set(symbol, steps);
    }
    const wanted = [...this.#code].flatMap(([symbol, steps]) =>
      steps
        .filter(({ instruction: { text } }) =>
          hot.has(symbol) ? isOperation(text) : /call/.test(text),
        )
        .map((step) => ({ symbol, step })),
    );
    const found = await sources.ofInstructions(
      wanted.map(({ symbol, step }) => ({ symbol, offset: step.instruction.address })),
    );
    for (const [at, { symbol, step }] of wanted.entries()) {
      // What Binaryen has written belongs with what it works on.
      if (found[at].length === 0 && wanted[at - 1]?.symbol === symbol) found[at] = found[at - 1];
      step.places = this.placesOf(symbol, found[at]);
      Object.assign(step.instruction, { file: found[at][0]?.FileName, line: found[at][0]?.Line });
    }
    // Clang unrolls loops, which makes no function in them larger.
    for (const symbol of hot.keys())
      this.noteSizes(
        this.#code.get(symbol) ?? [],
        ({ text, line }) => `${text.split(' ')[0]} ${line}`,
      );
  }

  /**
   * @param {Map<CodeSymbol, number>} hot the functions, and how many samples each has
   * @param {Engine} engine
   * @param {(twin: Uint8Array) => Promise<TwinRun>} runTwin
   * @returns {Promise<Map<Called, Step[]>>} where those lie; empty if the twin fails
   */
  async #sampleSteps(hot, engine, runTwin) {
    const functions = [...hot].map(([symbol, samples]) => ({
      symbol,
      samples,
      stretches: stretchesOf(this.#code.get(symbol) ?? [], engine),
    }));
    try {
      const { wasm, stretches } = markedModule(readFileSync(`${this.#stem}.wasm`), functions);
      const { marks = {}, ns } = stretches.length > 0 ? await runTwin(wasm) : {};
      this.marked_ns = ns;
      const seen = new Map(
        stretches.map((stretch, at) => [stretch, timesSeen(stretch, at + 1, marks)]),
      );
      return new Map(functions.map((each) => [each.symbol, spreadOver(each, seen)]));
    } catch (error) {
      this.sees_inlining = false;
      this.why_blind = /** @type {Error} */ (error).message.split('\n')[0];
      return new Map();
    }
  }

  /**
   * No engine tells from where a function was called, so this is what all the calls of it share.
   * @param {CodeSymbol} caller
   * @param {Called} callee
   * @returns {Place[]} none if that is not known
   */
  #callOf(caller, callee) {
    const name = typeof callee === 'object' ? `call ${callee.index}` : 'import';
    const key = `${caller.index} ${name}`;
    if (!this.#calls.has(key)) {
      /** @type {(fits: (text: string) => boolean) => Place[][]} */
      const sites = (fits) =>
        (this.#code.get(caller) ?? [])
          .filter(({ instruction }) => fits(instruction.text.replace(/^return_/, '')))
          .map(({ places }) => places);
      const direct = sites((text) => text === name);
      const anyOther = typeof callee === 'object' ? 'call_indirect' : 'call';
      const all = direct.length > 0 ? direct : sites((text) => text.startsWith(anyOther));
      this.#calls.set(key, all.length > 0 ? all.reduce(shared) : []);
    }
    return this.#calls.get(key) ?? [];
  }

  /**
   * @param {Called[]} stack
   * @param {Map<Called, Step[]>} steps the sample takes one of these
   */
  #addStack(stack, steps) {
    const step = steps.get(stack[stack.length - 1])?.pop();
    const places = stack.flatMap((called, depth) => {
      if (typeof called !== 'object') return [{ frame: called, line: 0 }];
      const innermost = depth === stack.length - 1;
      const within = innermost ? step?.places : this.#callOf(called, stack[depth + 1]);
      const whole = { frame: /** @type {number} */ (this.#positions.get(called)), line: 0 };
      return this.sees_inlining && within?.length ? within : [whole];
    });
    const copy = COPIES[step?.instruction.text.split(' ')[0] ?? ''];
    if (copy) places.push({ frame: this.frame({ name: copy, origin: 'system' }), line: 0 });
    this.addSample(places, step?.instruction.address);
  }
}
