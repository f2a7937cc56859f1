// Names the samples of an engine's profiler, from the module's own names and its source map.

import { existsSync, readFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { withinSpans } from '../../portable/spans.js';
import { disassemble, readSymbols } from './llvm.js';
import { NoProfile, Profile } from './profile.js';

/** @import {CodeSymbol} from './llvm.js' */

/**
 * A wasm function, by a position in the module's file; a function of a script, by its place there;
 * or a part of the engine.
 * @typedef {{offset: number} | {name: string, script?: {url: string, line: number}}} EngineFrame
 */
/**
 * `time` is on the clock of the module's thread, and the outermost frame comes first.
 * @typedef {{time: number, frames: EngineFrame[]}} EngineSample
 */

/** Engines' names for their ways into and out of wasm. */
const INTO_WASM = /js-?to-?wasm|entry trampoline|^\(root\)$|^js::RunScript$|^Worker\w+::/i;
const OUT_OF_WASM = /wasm-?to-?js|^(fast|slow) exit trampoline \(/i;

/** @param {string} stem of a module's files */
export function checkHasNames(stem) {
  if (!existsSync(`${stem}.wasm.map`)) {
    throw new NoProfile("a bundle's wasm has no names; give explain the sources");
  }
}

export class WasmProfile extends Profile {
  #stem;
  #symbolAt;
  #map;
  #scriptLines;
  /** @type {Map<number, CodeSymbol>} */
  #symbols = new Map();

  /**
   * @param {string} stem of the module's files
   * @param {EngineSample[]} samples
   * @param {import('../../portable/spans.js').Spans} spans
   * @param {number} [errorMs] of the samples' times
   */
  static async of(stem, samples, spans, errorMs) {
    const profile = new WasmProfile(stem, await readSymbols(`${stem}.wasm`));
    /** @type {Map<EngineFrame, number[]>} */
    const known = new Map();
    for (const { frames } of withinSpans(samples, spans, errorMs)) {
      for (const frame of frames) known.set(frame, known.get(frame) ?? profile.#framesFor(frame));
      profile.addSample(frames.flatMap((frame) => known.get(frame) ?? []));
    }
    await Promise.all(profile.hottestFunctions().map((each) => profile.#addCode(each)));
    return profile;
  }

  /**
   * @param {string} stem
   * @param {(offset: number) => CodeSymbol | undefined} symbolAt
   */
  constructor(stem, symbolAt) {
    super(false);
    this.#stem = stem;
    this.#symbolAt = symbolAt;
    this.#map = new SourceMap(JSON.parse(readFileSync(`${stem}.wasm.map`, 'utf8')));
    this.#scriptLines = readFileSync(`${stem}.js`, 'utf8').split('\n').length;
  }

  get wasmFunctions() {
    return [...this.#symbols].map(([position, symbol]) => ({ position, symbol }));
  }

  hottestFunctions() {
    return this.hottest(this.wasmFunctions);
  }

  /**
   * @param {number} offset
   * @param {CodeSymbol} symbol the function that has it
   */
  #sourceOf(offset, { start }) {
    const entry = this.#map.findEntry(0, offset);
    // An entry without a source stands between two functions.
    const known = 'originalSource' in entry && entry.originalSource !== undefined;
    if (!known || entry.generatedColumn < start) return undefined;
    return { file: entry.originalSource, line: entry.originalLine + 1 };
  }

  /**
   * @param {EngineFrame} frame
   * @returns {number[]} none for a frame of twintick's own scripts, or one that only leads on
   */
  #framesFor(frame) {
    if ('offset' in frame) {
      const symbol = this.#symbolAt(frame.offset);
      if (!symbol) return [];
      let source;
      for (let at = symbol.start; !source && at < symbol.end; at++)
        source = this.#sourceOf(at, symbol);
      const position = this.frame({ name: symbol.name, ...source }, symbol);
      this.#symbols.set(position, symbol);
      return [position];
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

  /** @param {{position: number, symbol: CodeSymbol}} hot */
  async #addCode({ position, symbol }) {
    const plain = await disassemble(`${this.#stem}.wasm`, symbol);
    const instructions = plain.map((each) => ({
      ...each,
      ...this.#sourceOf(each.address, symbol),
    }));
    this.disassemblies.push({ function: position, kind: 'wasm', instructions });
  }
}
