// Firefox keeps a loop's variable on the stack if it lives across any call, even one outside the loop.
// So the runner's calls around a timed loop, and between its slices, would put a store and a load into
// every iteration. `detail::loop_edge` of <twintick/state.h> marks the places between the loop and those
// calls. A copy of each live local at each mark gives the loop variables of its own, which meet no call.
// Only the finished module says which locals there are, so no header can make the copies.

import { edited, editsOf, encoded } from './wasm-edits.js';
import { liveLocals, LOCAL_GET, LOCAL_SET } from './wasm-reader.js';

/** @import {Edit} from './wasm-edits.js' */
/** @import {WasmReader} from './wasm-reader.js' */

/** `i64.const` with the number that `loop_edge` stores. */
const MARK = [0x42, 0xe5, 0xce, 0x91, 0xab, 0x86, 0xee, 0x9a, 0xba, 0xf4, 0x00];

/**
 * For each type of number, instructions that put a value into a vector and take it out again, with all
 * its bits. Firefox would see through a plain copy.
 * @type {Record<number, (get: number[]) => number[]>}
 */
const COPY = {
  0x7f: (get) => [...get, 0xfd, 17, 0xfd, 27, 0], // i32
  0x7e: (get) => [...get, 0xfd, 18, 0xfd, 29, 0], // i64
  0x7d: (get) => [...get, 0xfd, 19, 0xfd, 31, 0], // f32
  0x7c: (get) => [...get, 0xfd, 20, 0xfd, 33, 0], // f64
  0x7b: (get) => [...get, 0xfd, 29, 0, 0xfd, 18, ...get, 0xfd, 29, 1, 0xfd, 30, 1], // v128, by halves
};

/**
 * @param {Uint8Array} bytes
 * @param {number} from
 */
function marksIn(bytes, from) {
  const marks = new Set();
  for (let at = from; (at = bytes.indexOf(MARK[0], at)) >= 0; at++) {
    if (MARK.every((byte, index) => bytes[at + index] === byte)) marks.add(at);
  }
  return marks;
}

/**
 * @param {WasmReader} reader at a function's declarations of locals
 * @param {number} end of the function
 * @param {number[]} parameters their types
 * @returns {Edit[]}
 */
function editsOfFunction(reader, end, parameters) {
  const marks = marksIn(reader.wasm.subarray(0, end), reader.at);
  if (marks.size === 0) return [];
  const locals = reader.list(() => Array(reader.number()).fill(reader.type()));
  const copies = parameters.concat(locals.flat()).map((type, index) => {
    const copy = COPY[type]?.([LOCAL_GET, ...encoded(index)]);
    return copy ? [...copy, LOCAL_SET, ...encoded(index)] : [];
  });
  // A copy of a dead local would make it take a register in the loop.
  return liveLocals(reader, end)
    .filter(({ at }) => marks.has(at))
    .map(({ at, live }) => ({
      start: at,
      end: at,
      bytes: copies.filter((_, index) => (live >> BigInt(index)) & 1n).flat(),
    }));
}

/**
 * @param {Uint8Array} wasm
 * @returns {Uint8Array} a module that does the same, with the copies
 */
export function separateLoops(wasm) {
  return edited(wasm, editsOf(wasm, editsOfFunction));
}

/**
 * @param {Uint8Array} wasm
 * @returns {(offset: number) => number} from a place in `separateLoops(wasm)` to that in `wasm`
 */
export function originalOffsets(wasm) {
  const edits = editsOf(wasm, editsOfFunction);
  return (offset) => {
    for (const { start, end, bytes } of edits) {
      if (offset < start + bytes.length) return Math.min(offset, start);
      offset -= bytes.length - (end - start);
    }
    return offset;
  };
}
