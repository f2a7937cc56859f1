// What refers to what in a native program: its instructions, and the addresses in its data.

import { readFile } from 'node:fs/promises';
import { rangeFinder } from './ranges.js';
import { readSymbolTable } from './symbols.js';
import { llvm } from './tools.js';

/** @import {GraphEdge} from '../../portable/types.js' */
/** @import {Graph, Named} from './format.js' */

/** @typedef {(from: number | undefined, to: number, kind: GraphEdge['kind']) => void} Refer by address */

const INSTRUCTION = /^ *([\da-f]+):\s+(\S+)\s*(.*)$/;
const BRANCH = /^(call|j|b$|bl$|b\.|[ct]bn?z)/;
const POINTER_BYTES = 8;

/**
 * @param {string} file
 * @param {boolean} isFixed it is loaded at one address, so a constant can be one
 * @param {Refer} refer
 */
function readInstructions(file, isFixed, refer) {
  /** @type {Map<string, number>} Arm builds an address from a page in a register, and an offset. */
  const pages = new Map();
  const options = ['--disassemble', '--no-show-raw-insn', '--print-imm-hex', file];
  return llvm('llvm-objdump', options, (line) => {
    const [, at, operation, operands] = INSTRUCTION.exec(line) ?? [];
    if (!operands) return;
    const from = parseInt(at, 16);
    const [, target] = /\b(0x[\da-f]+) </.exec(operands) ?? [];
    const [, register, offset] = /^x\d+, (x\d+), #(0x[\da-f]+)/.exec(operands) ?? [];
    const page = operation === 'add' && pages.get(register);
    if (operation === 'adrp') pages.set(operands.split(',')[0], Number(target));
    else if (target) refer(from, Number(target), BRANCH.test(operation) ? 'call' : 'address');
    else if (page) refer(from, page + Number(offset), 'address');
    else if (isFixed) refer(from, Number(/0x[\da-f]{6,}/.exec(operands)?.[0]), 'constant');
  });
}

/**
 * @param {Named} named
 * @param {boolean} isFixed the addresses are then in the data, and not in relocations
 * @param {Refer} refer
 */
async function readPointers({ file, sections }, isFixed, refer) {
  if (!isFixed) {
    await llvm('llvm-objdump', ['--dynamic-reloc', file], (line) => {
      const [, from, to] = /^([\da-f]+) \w+_RELATIVE +\*ABS\*\+(0x[\da-f]+)/.exec(line) ?? [];
      if (to) refer(parseInt(from, 16), Number(to), 'address');
    });
    return;
  }
  const contents = await readFile(file);
  for (const { name, address, offset, bytes } of sections) {
    if (!/^\.(rodata|data|(pre)?init_array|fini_array)/.test(name)) continue;
    for (let at = 0; at + POINTER_BYTES <= bytes; at += POINTER_BYTES)
      refer(Number(address) + at, Number(contents.readBigUInt64LE(offset + at)), 'constant');
  }
}

/**
 * @param {Named} named
 * @returns {Promise<Graph>}
 */
export async function readElfGraph(named) {
  const { file, sections, pieces } = named;
  const placed = sections.map((each) => ({ ...each, start: Number(each.address) }));
  const starts = new Map(placed.map(({ name, start }) => [name, start]));
  /** @type {Map<number, {name: string, start: number, bytes: number, at: number}>} */
  const symbols = new Map();
  for (const { name, kind, section, start: offset, bytes } of pieces) {
    const start = (starts.get(section) ?? 0) + offset;
    if (kind !== 'input' && !symbols.has(start))
      symbols.set(start, { name, start, bytes, at: symbols.size });
  }
  const symbolAt = rangeFinder([...symbols.values()]);
  const arrayAt = rangeFinder(
    placed.filter(({ name }) => /^\.(preinit|init|fini)_array$/.test(name)),
  );
  /** @type {Map<string, GraphEdge>} */
  const edges = new Map();
  /** @type {Refer} */
  const refer = (address, target, kind) => {
    const to = symbolAt(target)?.at;
    const from = address === undefined ? undefined : symbolAt(address)?.at;
    if (to === undefined || from === to) return;
    if (from !== undefined || address === undefined) edges.set(`${from} ${to}`, { from, to, kind });
    else if (arrayAt(address)) edges.set(`start-up ${to}`, { to, kind: 'initialiser' });
  };
  const header = await llvm('llvm-readobj', ['--file-header', file]);
  const isFixed = /Type: Executable/.test(header);
  const isDynamic = starts.has('.dynsym');
  refer(undefined, Number(/Entry: (\w+)/.exec(header)?.[1]), 'entry');
  for (const { address, section } of isDynamic
    ? await readSymbolTable(file, '--dynamic-syms')
    : []) {
    if (section !== '*UND*') refer(undefined, Number(address), 'export');
  }
  await readInstructions(file, isFixed, refer);
  await readPointers(named, isFixed, refer);
  return {
    nodes: [...symbols.values()].map(({ name, bytes }) => ({ name, bytes })),
    edges: [...edges.values()],
  };
}
