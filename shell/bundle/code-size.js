// The sizes of a program, with all that its build has put into it.

import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';

/**
 * The figures that a build measures, by the names that src/core/figures/size.cpp declares.
 * @type {Record<string, (file: Buffer, name: string) => Promise<number | undefined>>}
 */
const MEASURES = {
  code_bytes: async (file, name) =>
    codeOf(file, name)?.reduce((sum, { length }) => sum + length, 0),
  shipped_bytes: async (file) => file.length,
  compressed_bytes: async (file) => (await promisify(gzip)(file, { level: 9 })).length,
};

const ELF_64_LITTLE_ENDIAN = '\x7fELF\x02\x01';
const SHT_NOBITS = 8;
const SHF_ALLOC = 2;

/**
 * What is loaded from the file: the `text` and `data` that `size` prints.
 * @param {Buffer} file
 */
function loadedSections(file) {
  const number = (/** @type {number} */ at) => Number(file.readBigUInt64LE(at));
  const [table, entryBytes, count] = [number(40), file.readUInt16LE(58), file.readUInt16LE(60)];
  return Array.from({ length: count }, (_, index) => table + index * entryBytes)
    .filter((at) => file.readUInt32LE(at + 4) !== SHT_NOBITS && number(at + 8) & SHF_ALLOC)
    .map((at) => file.subarray(number(at + 24), number(at + 24) + number(at + 32)));
}

/**
 * All but the custom sections, which have the id 0.
 * @param {Buffer} file
 */
function standardSections(file) {
  const parts = [file.subarray(0, 8)];
  for (let start = 8, end; start < file.length; start = end) {
    let length = 0;
    end = start + 1;
    for (let scale = 1, more = true; more; scale *= 128) {
      length += (file[end] & 127) * scale;
      more = file[end++] > 127;
    }
    end += length;
    if (file[start] !== 0) parts.push(file.subarray(start, end));
  }
  return parts;
}

/**
 * Code and data, without symbols, debugging information and padding.
 * @param {Buffer} file
 * @param {string} name
 * @returns {Buffer[] | undefined} nothing for a format that is not known here
 */
function codeOf(file, name) {
  if (/\.[cm]?js$/.test(name)) return [file];
  if (name.endsWith('.wasm')) return standardSections(file);
  return file.toString('latin1', 0, 6) === ELF_64_LITTLE_ENDIAN ? loadedSections(file) : undefined;
}

/**
 * @param {string} folder holds a module and its script, or a native program and its libraries
 * @returns {Promise<Record<string, number>>} each figure, summed over the files
 */
export function measureCode(folder) {
  const names = readdirSync(folder).filter((name) => !/^\.|\.wasm\.map$/.test(name));
  return measureFiles(names.map((name) => path.join(folder, name)));
}

/** @param {string[]} names */
export async function measureFiles(names) {
  const files = names.map((name) => readFileSync(name));
  /** @type {Record<string, number>} */
  const figures = {};
  for (const [figure, measure] of Object.entries(MEASURES)) {
    const sizes = await Promise.all(files.map((file, at) => measure(file, names[at])));
    if (sizes.every((bytes) => bytes !== undefined))
      figures[figure] = sizes.reduce((sum, bytes) => sum + bytes, 0);
  }
  return figures;
}
