// Makes the twin of a module that portable/marks.js samples.

import { MARK_ADDRESS, TWIN_SECTION } from '../../portable/marks.js';
import { edited, editsOf, encoded, readerAt, SECTION } from '../../portable/wasm-edits.js';
import { LOCAL_GET } from '../../portable/wasm-reader.js';
import { NoProfile } from './profile.js';

/** @import {Edit} from '../../portable/wasm-edits.js' */
/** @import {WasmReader} from '../../portable/wasm-reader.js' */
/** @import {Stretch} from './stretches.js' */

const [LOCAL_TEE, I32_LOAD, I32_STORE, I32_CONST, I64_CONST] = [0x22, 0x28, 0x36, 0x41, 0x42];
/** `if unreachable end` */
const TRAP_IF = [0x04, 0x40, 0x00, 0x0b];
const SHARED_MEMORY = 2;
/** Beside the mark: a word that stays 0, and a place that is never read. */
const [ZERO_ADDRESS, PIN_ADDRESS] = [24, 32];

/** The code of each type, and of its store. @type {Record<string, {code: number, store: number[]}>} */
const TYPES = {
  i32: { code: 0x7f, store: [I32_STORE] },
  i64: { code: 0x7e, store: [0x37] },
  f32: { code: 0x7d, store: [0x38] },
  f64: { code: 0x7c, store: [0x39] },
  v128: { code: 0x7b, store: [0xfd, 11] },
};

/** @type {(value: number) => number[]} as a signed LEB128 */
const signed = (value) => (value < 64 ? [value] : [(value & 127) | 128, ...signed(value >>> 7)]);

/** @type {(at: number, bytes: number[]) => Edit} */
const insertion = (at, bytes) => ({ start: at, end: at, bytes });

/**
 * @param {WasmReader} reader at a function's declarations of locals
 * @param {number} parameters how many it has
 * @param {Stretch[]} stretches
 * @param {Map<Stretch, number>} numbers
 * @param {number[]} zero the instruction for the address 0
 * @returns {Edit[]}
 */
function markFunction(reader, parameters, stretches, numbers, zero) {
  const start = reader.at;
  const groups = reader.number();
  const end = reader.at;
  const counts = reader.list(() => [reader.number(), reader.type()][0], groups);
  const firstFree = counts.reduce((sum, count) => sum + count, parameters);
  const types = [...new Set(stretches.flatMap(({ pin }) => pin?.type ?? []))];
  const locals = types.flatMap((type) => [1, TYPES[type].code]);
  const edits = stretches.flatMap((stretch) => {
    const number = [I32_CONST, ...signed(numbers.get(stretch) ?? 0)];
    const mark = insertion(stretch.start, [...zero, ...number, I32_STORE, 2, MARK_ADDRESS]);
    if (!stretch.pin) return [mark];
    const { at, type } = stretch.pin;
    const local = encoded(firstFree + types.indexOf(type));
    const store = [...zero, LOCAL_GET, ...local, ...TYPES[type].store, 0, PIN_ADDRESS];
    // Work sinks into the last block that needs it. A branch that is never taken starts one after
    // the mark, and the store needs the work there.
    const fence = insertion(stretch.start, [...zero, I32_LOAD, 2, ZERO_ADDRESS, ...TRAP_IF]);
    return [mark, fence, insertion(at, [LOCAL_TEE, ...local, ...store])];
  });
  const declared = { start, end, bytes: encoded(groups + types.length) };
  return [declared, insertion(reader.at, locals), ...edits];
}

/**
 * @param {Uint8Array} wasm
 * @param {{symbol: import('./llvm.js').CodeSymbol, stretches: Stretch[]}[]} functions
 * @returns {{wasm: Uint8Array, stretches: Stretch[]}} the twin, and the stretches whose marks are
 *   1, 2 and so on. Elsewhere it stores 0.
 */
export function markedModule(wasm, functions) {
  /** @type {(all: Stretch[]) => Stretch[]} */
  const own = (all) => all.filter(({ operations }) => operations.length > 0);
  const marked = functions.filter(({ stretches }) => own(stretches).length > 1);
  const stretches = marked.flatMap((each) => own(each.stretches));
  const numbers = new Map(stretches.map((stretch, at) => [stretch, at + 1]));

  // A module with threads has no memory of its own, but imports a shared one.
  const memories = readerAt(wasm, SECTION.memories);
  const at = memories?.number() ? memories.at : undefined;
  const sharing = at ? [{ start: at, end: at + 1, bytes: [wasm[at] | SHARED_MEMORY] }] : [];
  for (const constant of [I32_CONST, I64_CONST]) {
    const edits = editsOf(wasm, (reader, end, { length }) => {
      const found = marked.find(({ symbol }) => symbol.end === end);
      return found ? markFunction(reader, length, found.stretches, numbers, [constant, 0]) : [];
    });
    const section = insertion(wasm.length, TWIN_SECTION);
    const twin = edited(wasm, [...sharing, ...edits, section]);
    // Only one width of address fits its memory.
    if (WebAssembly.validate(twin)) return { wasm: twin, stretches };
  }
  throw new NoProfile('no valid twin with marks could be made of its module');
}
