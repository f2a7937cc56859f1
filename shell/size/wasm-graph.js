// What refers to what in a module. Calls are in its code. A linked module no longer says which numbers
// are addresses, so the use of a virtual table is inferred from the constants of each function.

import { disassembleModule } from './tools.js';

/** @import {GraphEdge, GraphNode} from '../../portable/types.js' */
/** @import {Found, Graph, Named} from './format.js' */

const ID = String.raw`\$(?:"(?:[^"\\]|\\.)*"|[^\s()]+)`;
const FUNCTION = new RegExp(`^ \\(func (${ID})`);
const EXPORT = new RegExp(`^ \\((?:export ".*" \\(func|(start)) (${ID})`);
const REFERENCE = new RegExp(`^\\((?:(?:return_)?call|ref\\.func) (${ID})`);
const SEGMENT = new RegExp(`^ \\((data|elem) ${ID} .*?\\(i32\\.const (\\d+)\\) (.*)\\)$`, 's');
const WORD = 4;
/** Emscripten puts no data below this, so smaller numbers are no addresses. */
const FIRST_ADDRESS = 1024;
const ESCAPES = { t: '\t', n: '\n', r: '\r' };

/** @param {string} quoted */
function bytesOf(quoted) {
  const text = quoted
    .slice(1, -1)
    .replace(/\\(?:([\da-f]{2})|(.))/gs, (_, hex, /** @type {keyof ESCAPES} */ sign) =>
      hex ? String.fromCharCode(parseInt(hex, 16)) : (ESCAPES[sign] ?? sign),
    );
  return Buffer.from(text, 'latin1');
}

/** What the text of a module says, by the names that it has there. */
class Listing {
  /** @type {{id: string, calls: Set<string>, constants: Set<number>}[]} */
  functions = [];
  /** @type {[string, GraphEdge['kind']][]} */
  roots = [];
  /** @type {Map<number, string>} */
  table = new Map();
  /** @type {{start: number, bytes: Buffer}[]} */
  data = [];

  /** @param {string} line */
  read(line) {
    if (line.startsWith('  ')) return this.#readInstruction(line.trimStart());
    const [, id] = FUNCTION.exec(line) ?? [];
    if (id) this.functions.push({ id, calls: new Set(), constants: new Set() });
    const [, start, root] = EXPORT.exec(line) ?? [];
    if (root) this.roots.push([root, start ? 'entry' : 'export']);
    const [, kind, first, contents] = SEGMENT.exec(line) ?? [];
    if (kind === 'data') this.data.push({ start: Number(first), bytes: bytesOf(contents) });
    if (!line.startsWith(' (elem ')) return;
    (contents ?? line).match(new RegExp(ID, 'g'))?.forEach((each, at) => {
      this.roots.push([each, 'table']);
      if (first) this.table.set(Number(first) + at, each);
    });
  }

  /** @param {string} text */
  #readInstruction(text) {
    const current = this.functions.at(-1);
    const [, callee] = REFERENCE.exec(text) ?? [];
    if (callee) current?.calls.add(callee);
    const constant = text.startsWith('(i32.const ') ? parseInt(text.slice(11)) : 0;
    if (constant >= FIRST_ADDRESS) current?.constants.add(constant);
  }
}

/**
 * @param {Listing['data']} data
 * @returns {Int32Array} memory as the module starts, in words
 */
function memoryOf(data) {
  const end = data.reduce((most, { start, bytes }) => Math.max(most, start + bytes.length), 0);
  const memory = new Int32Array(Math.ceil(end / WORD));
  for (const { start, bytes } of data) new Uint8Array(memory.buffer).set(bytes, start);
  return memory;
}

/**
 * Without a linker's map they are known by their shape: an offset of zero or less, the address of
 * type information, and places in the table of functions.
 * @param {Int32Array} memory
 * @param {Listing['table']} table
 * @returns {Pick<Found, 'name' | 'start' | 'bytes'>[]}
 */
function virtualTablesIn(memory, table) {
  const isAddress = (/** @type {number} */ value) =>
    value >= FIRST_ADDRESS && value < memory.byteLength;
  const isTypeInformation = (/** @type {number} */ address) =>
    isAddress(address) && [0, 1].every((at) => isAddress(memory[address / WORD + at]));
  const found = [];
  for (let at = 0; at + 2 < memory.length; at++) {
    if (memory[at] > 0 || !table.has(memory[at + 2]) || !isTypeInformation(memory[at + 1]))
      continue;
    let end = at + 2;
    while (table.has(memory[end]) && !isTypeInformation(memory[end])) end++;
    found.push({ name: '(a virtual table)', start: at * WORD, bytes: (end - at) * WORD });
  }
  return found;
}

/**
 * @param {Graph} graph
 * @param {Listing} listing
 * @param {Found[]} pieces
 * @param {Map<string, number>} positions of the functions among the nodes
 */
function addVirtualTables({ nodes, edges }, { functions, table, data }, pieces, positions) {
  const memory = memoryOf(data);
  const named = pieces.filter(({ name }) => name.startsWith('vtable for '));
  /** @type {Map<number, number>} the node that an address leads to */
  const leads = new Map();
  for (const { name, start, bytes } of named.length ? named : virtualTablesIn(memory, table)) {
    const from = nodes.push({ name, bytes }) - 1;
    const words = memory.subarray(start / WORD, (start + bytes) / WORD);
    // What precedes the first address, that of the type information, are offsets.
    const first =
      Math.max(
        words.findIndex((word) => word >= FIRST_ADDRESS),
        1,
      ) + 1;
    words.forEach((word, at) => {
      leads.set(start + at * WORD, from);
      const to = at >= first ? positions.get(table.get(word) ?? '') : undefined;
      if (to !== undefined) edges.push({ from, to, kind: 'constant' });
    });
  }
  functions.forEach(({ constants }, from) => {
    for (const constant of constants) {
      // The constructor of a class with a virtual base loads the address from the data.
      const to = leads.get(constant) ?? leads.get(memory[constant / WORD]);
      if (to !== undefined) edges.push({ from, to, kind: 'constant' });
    }
  });
}

/**
 * @param {Named} named
 * @returns {Promise<Graph>}
 */
export async function readWasmGraph({ file, pieces }) {
  const listing = new Listing();
  await disassembleModule(file, (line) => listing.read(line));
  const { functions, roots } = listing;
  const symbols = pieces
    .filter(({ kind }) => kind === 'function')
    .sort((a, b) => a.start - b.start);
  const sizes = new Map(symbols.map(({ name, bytes }) => [`$${name}`, bytes]));
  /** @type {GraphNode[]} */
  const nodes = functions.map(({ id }, at) =>
    symbols.length === functions.length
      ? { name: symbols[at].name, bytes: symbols[at].bytes }
      : { name: bytesOf(`${id} `).toString(), bytes: sizes.get(`$${bytesOf(`${id} `)}`) ?? 0 },
  );
  const positions = new Map(functions.map(({ id }, at) => [id, at]));
  /** @type {GraphEdge[]} */
  const edges = [];
  /** @type {(id: string, kind: GraphEdge['kind'], from?: number) => unknown} */
  const add = (id, kind, from) => {
    const to = positions.get(id);
    return to !== undefined && edges.push({ from, to, kind });
  };
  for (const [id, kind] of roots) add(id, kind);
  functions.forEach(({ calls }, from) => calls.forEach((id) => add(id, 'call', from)));
  addVirtualTables({ nodes, edges }, listing, pieces, positions);
  return { nodes, edges };
}
