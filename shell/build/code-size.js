// The size of a program's code and data, without symbols, debugging information and padding.

import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';

/**
 * The figures that a build measures, by the names that src/core/analysis/footprint.cpp shows.
 * @type {Record<string, (code: Buffer) => Promise<number>>}
 */
const MEASURES = {
  code_bytes: async (code) => code.length,
  compressed_bytes: async (code) => (await promisify(gzip)(code, { level: 9 })).length,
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
 * @param {string} name
 * @returns {Buffer[] | undefined} nothing for a format that is not known here
 */
function codeOf(name) {
  const file = readFileSync(name);
  if (name.endsWith('.js')) return [file];
  if (name.endsWith('.wasm')) return standardSections(file);
  return file.toString('latin1', 0, 6) === ELF_64_LITTLE_ENDIAN ? loadedSections(file) : undefined;
}

/**
 * @param {string} folder holds a module and its script, or a native program and its libraries
 * @returns {Promise<Record<string, number>>} each figure, summed over the files
 */
export async function measureCode(folder) {
  const names = readdirSync(folder).filter((name) => !/^\.|\.wasm\.map$/.test(name));
  const files = names.map((name) => codeOf(path.join(folder, name)));
  if (files.includes(undefined)) return {};
  const codes = files.map((parts) => Buffer.concat(parts ?? []));
  const sums = Object.entries(MEASURES).map(async ([name, measure]) => [
    name,
    (await Promise.all(codes.map(measure))).reduce((sum, bytes) => sum + bytes, 0),
  ]);
  return Object.fromEntries(await Promise.all(sums));
}
