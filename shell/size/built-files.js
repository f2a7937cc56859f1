// The files of a command line that somebody else has built.

import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../../portable/errors.js';
import { readLinkMap } from './link-map.js';
import { formatOf, isScript } from './read.js';

/** @import {Shipped} from './read.js' */

/**
 * The files of one column, not yet read.
 * @typedef {Omit<import('../../portable/types.js').Shipment, 'files'> & {files: Shipped[]}} Parcel
 */

/** @type {[RegExp, string][]} by the first bytes */
const FOREIGN = [
  [/^$/, 'it is empty'],
  [/^MZ/, 'it is a program for Windows'],
  [/^(\xcf\xfa\xed\xfe|\xca\xfe\xba\xbe)/, 'it is a program for macOS'],
  [/^!<(arch|thin)>/, 'it is a static library, and only a link decides what of that ships'],
  [/^\x1f\x8b/, 'it is compressed with gzip'], // eslint-disable-line no-control-regex
  [/^version https:\/\/git-lfs/, 'it is a pointer of Git LFS'],
  [/^\s*(\(module|;;)/, "it is a module's text"],
];

/** @param {string} file */
async function refuseForeign(file) {
  if (!fs.existsSync(file)) throw new UserError(`${file}: no such file or folder; check the path`);
  let start = '';
  if (fs.statSync(file).isFile()) {
    for await (const chunk of fs.createReadStream(file, { encoding: 'latin1', end: 63 }))
      start += chunk;
  }
  const reason = fs.statSync(file).isFile() && FOREIGN.find(([mark]) => mark.test(start))?.[1];
  const advice = isScript(file)
    ? 'name its .wasm first'
    : 'name one of those, C++ files or a project';
  throw new UserError(
    `${file}: not a wasm module or an ELF file${reason ? ` (${reason})` : ''}; ${advice}`,
  );
}

/**
 * @param {Shipped} program
 * @param {string[]} names the values of `--names`
 */
async function addNames(program, names) {
  for (const name of names) {
    if (!fs.statSync(name, { throwIfNoEntry: false })?.isFile())
      throw new UserError(`--names ${name}: no such file; check the path`);
    const format = formatOf(name);
    if (format ? format !== formatOf(program.file) : !(await readLinkMap(name)).length) {
      throw new UserError(`--names ${name}: neither a twin of ${program.file} nor a linker's map`);
    }
    program[format ? 'twin' : 'map'] = name;
  }
}

/**
 * Each program is a column, together with the other files that follow it.
 * @param {string[]} files
 * @param {string[]} [names] the values of `--names`
 * @returns {Promise<Parcel[]>}
 */
export async function builtParcels(files, names = []) {
  /** @type {Parcel[]} */
  const parcels = [];
  for (const file of files) {
    const format = formatOf(file);
    const isFile = fs.statSync(file, { throwIfNoEntry: false })?.isFile();
    if (format)
      parcels.push({ target: format.role === 'elf' ? 'native' : 'wasm', build: '', files: [] });
    else if (!parcels.length || !isFile || file.endsWith('.wasm')) await refuseForeign(file);
    parcels[parcels.length - 1].files.push({ file, name: path.basename(file) });
  }
  if (names.length && parcels.length > 1) throw new UserError('--names is for one program alone');
  await addNames(parcels[0].files[0], names);
  /** @type {((parcel: Parcel) => string)[]} */
  const labels = [() => '', ({ files }) => files[0].name, ({ files }) => files[0].file];
  const labelOf = labels.find(
    (label) =>
      new Set(parcels.map((each) => `${each.target}/${label(each)}`)).size === parcels.length,
  );
  if (!labelOf) throw new UserError('a file is named twice; to compare two, write --old OLD NEW');
  return parcels.map((parcel) => ({ ...parcel, build: labelOf(parcel) }));
}
