// Inserts code into the functions of a finished module.

import { WasmReader } from './wasm-reader.js';

export const SECTION = { types: 1, functions: 3, memories: 5, code: 10, data: 11 };

/**
 * The module's bytes from `start` to `end` give way to `bytes`.
 * @typedef {{start: number, end: number, bytes: number[]}} Edit
 */

/** @type {(value: number) => number[]} as LEB128 */
export const encoded = (value) =>
  value < 128 ? [value] : [(value & 127) | 128, ...encoded(value >>> 7)];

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
 * @param {Uint8Array} wasm
 * @param {number} id
 * @returns {WasmReader | undefined} at the contents of that section
 */
export function readerAt(wasm, id) {
  const reader = new WasmReader(wasm);
  while (reader.at < wasm.length) {
    const [found, size] = [reader.number(), reader.number()];
    if (found === id) return reader;
    reader.at += size;
  }
  return undefined;
}

/**
 * @param {Uint8Array} wasm
 * @param {(reader: WasmReader, end: number, parameters: number[]) => Edit[]} editsOfFunction gets a
 *   reader at the declarations of its locals, its end, and the types of its parameters
 * @returns {Edit[]} in order; none for a damaged module, of which the engine has more to say
 */
export function editsOf(wasm, editsOfFunction) {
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
 * @param {Edit[]} edits in order
 */
export function edited(wasm, edits) {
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
