// Symbol tables and debugging information, which LLVM reads alike for every format.

import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { UserError } from '../../portable/errors.js';
import { llvm } from './tools.js';

/** @import {Format, Named} from './format.js' */

/**
 * `type` is F for a function, O for data and f for a source file. `section` is *UND* for an import.
 * @typedef {{address: bigint, isLocal: boolean, type: string, section: string, bytes: number, name: string}} TableEntry
 */

const MAX_SYMBOLS = 2_000_000;
const ENTRY =
  /^([\da-f]+) (.).{5}(.) ([^\t]+)\t([\da-f]+) +(?:\.(?:hidden|protected|internal) )?(.*)$/s;

/**
 * @param {string} file
 * @param {'--syms' | '--dynamic-syms'} table
 */
export async function readSymbolTable(file, table = '--syms') {
  /** @type {TableEntry[]} */
  const entries = [];
  await llvm('llvm-objdump', [table, '--demangle', file], (line) => {
    const [, address, scope, type, section, size, name] = ENTRY.exec(line) ?? [];
    if (!name || entries.length > MAX_SYMBOLS) return;
    const place = { address: BigInt(`0x${address}`), bytes: parseInt(size, 16) };
    entries.push({ ...place, isLocal: scope === 'l', type, section, name });
  });
  if (entries.length <= MAX_SYMBOLS) return entries;
  throw new UserError(`it has more than ${MAX_SYMBOLS} symbols, which is the limit`);
}

/**
 * Gives each function the file that defines it, as far as the debugging information tells.
 * @param {Named} named
 * @param {Format} format
 * @param {string} scratch
 */
export async function addSourceFiles({ file, sections, pieces }, format, scratch) {
  if (!sections.some(({ name }) => /^\.z?debug_info$/.test(name))) return;
  const byName = new Map(sections.map((section) => [section.name, section]));
  const asked = pieces.flatMap((piece) => {
    const section = piece.kind === 'function' && !piece.object && byName.get(piece.section);
    return section ? [{ piece, address: format.debugAddress(piece, section) }] : [];
  });
  if (!asked.length) return;
  const list = path.join(scratch, 'addresses');
  await writeFile(list, asked.map(({ address }) => `0x${address.toString(16)}`).join('\n'));
  let at = 0;
  // An empty line ends the answer for one address, whose last part is the outermost function's.
  await llvm('llvm-symbolizer', ['--verbose', `--obj=${file}`, `@${list}`], (line) => {
    const [, source] = /^ {2}(?:Filename|Function start filename): (?!\?\?)(.+)/.exec(line) ?? [];
    if (!line) at++;
    else if (source && asked[at]) asked[at].piece.file = path.normalize(source);
  });
}
