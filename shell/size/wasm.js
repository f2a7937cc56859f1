// The sections and names of a module.

import path from 'node:path';
import { staleMap } from './link-map.js';
import { readSymbolTable } from './symbols.js';
import { llvm, needEmscripten } from './tools.js';
import { readWasmGraph } from './wasm-graph.js';

/** @import {Format, Found} from './format.js' */
/** @import {Input} from './link-map.js' */

/** Names make Binaryen order the functions differently, and so some calls take a byte more or less. */
const TWIN_TOLERANCE = 0.001;

/** @param {number} value */
const lebBytes = (value) => Math.max(Math.ceil(Math.log2(value + 1) / 7), 1);

/** Binaryen escapes what the text format cannot hold. @param {string} name */
const unescaped = (name) =>
  name.replace(/(\\[\da-f]{2})+/g, (run) =>
    Buffer.from(run.replaceAll('\\', ''), 'hex').toString(),
  );

/**
 * A segment that the module copies by itself, as with threads, has the address 0.
 * @param {string} text what llvm-readobj says of the data section
 */
function segmentsIn(text) {
  const segments = [...text.matchAll(/^ {8}Size: (\d+)\n(?: {8}Offset: (\d+)$)?/gm)];
  if (segments.every(([, , start]) => Number(start) > 0) || segments.length === 1)
    return segments.map(([, bytes, start = 0]) => ({ start: Number(start), bytes: Number(bytes) }));
  return [{ start: 0, bytes: segments.reduce((sum, [, bytes]) => sum + Number(bytes), 0) }];
}

/** @type {Format['sectionsOf']} */
async function sectionsOf(file) {
  await needEmscripten();
  const text = await llvm('llvm-readobj', ['--sections', file]);
  const blocks = text.split(/^ {2}Section \{\n/m).slice(1);
  return blocks.map((block) => {
    const [, type, size, offset, custom] =
      /^ +Type: (\S+).*\n +Size: (\d+)\n +Offset: (\d+)\n(?: {4}Name: (.*))?/.exec(block) ?? [];
    const length = Buffer.byteLength(custom ?? '');
    // As in the specification, the name of a custom section is a part of it.
    const bytes = Number(size) + (custom === undefined ? 0 : lebBytes(length) + length);
    const stored = type === 'DATA' ? segmentsIn(block) : [];
    const name = custom === undefined ? type.toLowerCase() : custom || '(custom)';
    return { name, bytes, stored, address: 0n, offset: Number(offset) };
  });
}

/**
 * With threads a module copies its data by itself, so the addresses are in that code.
 * @param {string} file
 * @param {import('./format.js').PlacedSection[]} sections
 */
async function withDataPlaced(file, sections) {
  const data = sections.find(({ name }) => name === 'data');
  const [whole] = data?.stored ?? [];
  if (whole?.start !== 0) return sections;
  const options = [
    '--disassemble-symbols=__wasm_init_memory',
    '--no-show-raw-insn',
    '--no-leading-addr',
  ];
  const text = await llvm('llvm-objdump', [...options, file]);
  const copy = /\.const\s+(\d+)\s+i32\.const\s+0\s+i32\.const\s+(\d+)\s+memory\.init/g;
  const stored = [...text.matchAll(copy)].map(([, start, bytes]) => ({
    start: Number(start),
    bytes: Number(bytes),
  }));
  const isComplete = stored.reduce((sum, { bytes }) => sum + bytes, 0) === whole.bytes;
  return sections.map((each) => (each === data && isComplete ? { ...each, stored } : each));
}

/** @type {Format['readNames']} */
async function readNames(file, sections, scratch) {
  const has = (/** @type {RegExp} */ pattern) => sections.some(({ name }) => pattern.test(name));
  let readable = file;
  // With this section LLVM takes the exports for the symbols, and overlooks the names.
  if (has(/^dylink/) && has(/^name$/)) {
    readable = path.join(scratch, 'static.wasm');
    await llvm('llvm-objcopy', ['--wildcard', '--remove-section=dylink*', file, readable]);
  }
  const [entries, headers] = await Promise.all([
    readSymbolTable(readable),
    llvm('llvm-objdump', ['--section-headers', readable]),
  ]);
  const codeAddress = BigInt(`0x${/^ *\d+ CODE +[\da-f]+ ([\da-f]+)/m.exec(headers)?.[1] ?? 0}`);
  const functions = entries.filter(({ section }) => section === 'CODE');
  const isNamed = has(/^(name|linking)$/);
  return {
    file,
    sections: isNamed ? await withDataPlaced(readable, sections) : sections,
    pieces: (isNamed ? functions : []).map(({ name, address, bytes }) => ({
      name: unescaped(name),
      kind: 'function',
      section: 'code',
      start: Number(address - codeAddress),
      bytes,
    })),
    mentions: entries
      .filter(({ section, type }) => type === 'F' && (section === '*UND*' || !isNamed))
      .map(({ name }) => name),
  };
}

/** @type {Format['haveSameCode']} */
function haveSameCode(one, other) {
  const sizes = (/** @type {string[]} */ ...names) =>
    [one, other].map((all) =>
      all.reduce((sum, { name, bytes }) => sum + (names.includes(name) ? bytes : 0), 0),
    );
  // What the calls lose, the table of functions gains.
  const [code, twinCode] = sizes('code', 'elem');
  return (
    [sizes('function'), sizes('data')].every(([a, b]) => a === b) &&
    Math.abs(code - twinCode) <= code * TWIN_TOLERANCE
  );
}

/**
 * Binaryen moves functions, so they are found by name. To the second of one name it adds its index,
 * which is its place in the map plus the number of imports that the module had then.
 * @param {Found[]} functions
 * @param {Input[]} inputs
 */
function addObjects(functions, inputs) {
  /** @type {Map<string, number[]>} */
  const places = new Map();
  inputs.forEach(({ symbol, name }, at) => {
    if (!places.get(symbol ?? name)?.push(at)) places.set(symbol ?? name, [at]);
  });
  const numbered = functions.flatMap((piece) => {
    const [, stem, index] = (!places.has(piece.name) && /^(.*)_(\d+)$/s.exec(piece.name)) || [];
    const candidates = places.get(stem)?.slice(1);
    return candidates ? [{ piece, stem, index: Number(index), candidates }] : [];
  });
  /** @type {Map<number, number>} */
  const votes = new Map();
  for (const { index, candidates } of numbered) {
    for (const at of candidates) votes.set(index - at, (votes.get(index - at) ?? 0) + 1);
  }
  const [[imports] = [0]] = [...votes].sort((a, b) => b[1] - a[1]);
  for (const piece of functions) piece.object = inputs[places.get(piece.name)?.[0] ?? -1]?.object;
  for (const { piece, stem, index, candidates } of numbered) {
    piece.name = stem;
    if (candidates.includes(index - imports)) piece.object = inputs[index - imports].object;
  }
}

/** @type {Format['addLinkMap']} */
function addLinkMap({ pieces, sections }, inputs) {
  const code = inputs.filter(({ output }) => output === 'CODE');
  addObjects(pieces, code);
  const data = inputs.filter(({ output }) => output !== 'CODE' && output !== '.bss');
  const stored = sections.find(({ name }) => name === 'data')?.stored ?? [];
  if (pieces.filter(({ object }) => object).length < pieces.length / 2) throw staleMap();
  // Without addresses, no name would find its bytes.
  if (!stored.length || stored[0].start === 0) return;
  const end = data.reduce((most, each) => Math.max(most, Number(each.address) + each.bytes), 0);
  if (stored.some(({ start, bytes }) => start + bytes > end)) throw staleMap();
  for (const { name, symbol, object, address, bytes } of data) {
    const place = { section: 'data', start: Number(address), bytes };
    if (object === '<internal>') pieces.push({ name: `<merged>${name}`, kind: 'input', ...place });
    else pieces.push({ name: symbol ?? name, kind: symbol ? 'data' : 'input', object, ...place });
  }
}

/** @type {Format} */
export const wasmFormat = {
  role: 'wasm',
  magic: '\0asm',
  sectionsOf,
  readNames,
  haveSameCode,
  addLinkMap,
  // A function starts with its size.
  debugAddress: ({ start, bytes }) => BigInt(start + lebBytes(bytes)),
  readGraph: readWasmGraph,
  stripping: ['--strip-debug', '--remove-section=name'],
};
