// Firefox keeps a loop's variable on the stack if it lives across any call, even one outside the loop.
// So the runner's calls around a timed loop, and between its slices, would put a store and a load into
// every iteration. `detail::loop_edge` of <twintick/state.h> marks the places between the loop and those
// calls. A copy of each live local at each mark gives the loop variables of its own, which meet no call.
// Only the finished module says which locals there are, so no header can make the copies.

import { liveLocals, LOCAL_GET, LOCAL_SET, WasmReader } from './wasm-reader.js';

/** `i64.const` with the number that `loop_edge` stores. */
const MARK = [0x42, 0xe5, 0xce, 0x91, 0xab, 0x86, 0xee, 0x9a, 0xba, 0xf4, 0x00];

const SECTION = { types: 1, functions: 3, code: 10 };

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
 * The module's bytes from `start` to `end` give way to `bytes`.
 * @typedef {{start: number, end: number, bytes: number[]}} Edit
 */

/** @type {(value: number) => number[]} as LEB128 */
const encoded = (value) => (value < 128 ? [value] : [(value & 127) | 128, ...encoded(value >>> 7)]);

/** @type {(edits: Edit[]) => number} */
const growth = (edits) =>
  edits.reduce((sum, { start, end, bytes }) => sum + bytes.length - (end - start), 0);

/**
 * @param {WasmReader} reader at a part that starts with its size
 * @param {(end: number) => Edit[]} editsWithin
 * @returns {Edit[]} those, after the one that corrects the size
 */
function editsOfPart(reader, editsWithin) {
  const start = reader.at;
  const size = reader.number();
  const end = reader.at;
  const edits = editsWithin(end + size);
  reader.at = end + size;
  return edits.length > 0 ? [{ start, end, bytes: encoded(size + growth(edits)) }, ...edits] : [];
}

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
 * @returns {Edit[]} in order; none for a damaged module, of which the engine has more to say
 */
function editsOf(wasm) {
  if (!WebAssembly.validate(/** @type {BufferSource} */ (wasm))) return [];
  const reader = new WasmReader(wasm);
  const types = () => reader.list(() => reader.type());
  /** Each is a form, parameters and results. @type {[number, number[], number[]][]} */
  let signatures = [];
  /** Of each function. @type {number[][]} */
  let parameters = [];
  while (reader.at < wasm.length) {
    const section = reader.number();
    const edits = editsOfPart(reader, () => {
      if (section === SECTION.types)
        signatures = reader.list(() => [reader.number(), types(), types()]);
      if (section === SECTION.functions)
        parameters = reader.list(() => signatures[reader.number()][1]);
      if (section !== SECTION.code) return [];
      return reader
        .list((index) =>
          editsOfPart(reader, (end) => editsOfFunction(reader, end, parameters[index])),
        )
        .flat();
    });
    if (section === SECTION.code) return edits;
  }
  return [];
}

/**
 * @param {Uint8Array} wasm
 * @returns {Uint8Array} a module that does the same, with the copies
 */
export function separateLoops(wasm) {
  const edits = editsOf(wasm);
  const result = new Uint8Array(wasm.length + growth(edits));
  let from = 0;
  let to = 0;
  for (const { start, end, bytes } of edits) {
    result.set(wasm.subarray(from, start), to);
    to += start - from;
    result.set(bytes, to);
    to += bytes.length;
    from = end;
  }
  result.set(wasm.subarray(from), to);
  return result;
}

/**
 * @param {Uint8Array} wasm
 * @returns {(offset: number) => number} from a place in `separateLoops(wasm)` to that in `wasm`
 */
export function originalOffsets(wasm) {
  const edits = editsOf(wasm);
  return (offset) => {
    for (const { start, end, bytes } of edits) {
      if (offset < start + bytes.length) return Math.min(offset, start);
      offset -= bytes.length - (end - start);
    }
    return offset;
  };
}
