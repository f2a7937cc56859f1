// The sections and names of a native program or library.

import { readElfGraph } from './elf-graph.js';
import { staleMap } from './link-map.js';
import { rangeFinder } from './ranges.js';
import { readSymbolTable } from './symbols.js';
import { llvm } from './tools.js';

/** @import {Format, Found, PlacedSection} from './format.js' */

const [SHT_NULL, SHT_NOBITS] = [0, 8];
const SHF_EXECINSTR = 4;

/** @type {Format['sectionsOf']} */
async function sectionsOf(file) {
  const text = await llvm('llvm-readobj', ['--sections', file]);
  return text
    .split(/^ {2}Section \{\n/m)
    .slice(1)
    .flatMap((block) => {
      const field = (/** @type {string} */ key) =>
        new RegExp(`^ {4}${key}:? .*?(0x[\\dA-F]+|\\d+)\\)?$`, 'm').exec(block)?.[1] ?? '0';
      if ([SHT_NULL, SHT_NOBITS].includes(Number(field('Type')))) return [];
      const isCode = Number(field('Flags')) & SHF_EXECINSTR;
      return {
        name: /^ {4}Name: (.*) \(\d+\)$/m.exec(block)?.[1] || '(no name)',
        bytes: Number(field('Size')),
        alignment: isCode ? Number(field('AddressAlignment')) : 0,
        address: BigInt(field('Address')),
        offset: Number(field('Offset')),
      };
    });
}

/** @param {PlacedSection[]} sections */
const byName = (sections) => new Map(sections.map((section) => [section.name, section]));

/** @type {Format['readNames']} */
async function readNames(file, sections) {
  const known = byName(sections);
  const entries = (await readSymbolTable(file)).filter(({ bytes }) => bytes > 0);
  // Of several names for one function, the public one is the most familiar.
  const rank = (/** @type {import('./symbols.js').TableEntry} */ { isLocal, name }) =>
    Number(isLocal) + Number(name.startsWith('_'));
  /** @type {Found[]} */
  const pieces = entries
    .sort((a, b) => rank(a) - rank(b))
    .flatMap(({ name, type, section, address, bytes }) => {
      const start = address - (known.get(section)?.address ?? address + 1n);
      const kind = type === 'F' ? 'function' : 'data';
      return start < 0 ? [] : { name, kind, section, start: Number(start), bytes };
    });
  return { file, sections, pieces, mentions: [] };
}

/** @type {Format['haveSameCode']} */
function haveSameCode(one, other) {
  const layout = (/** @type {PlacedSection[]} */ sections) =>
    sections
      .filter(({ name }) => /^\.(text|rodata|data)/.test(name))
      .map(({ name, address, bytes }) => `${name} ${address} ${bytes}`);
  return layout(one).join() === layout(other).join();
}

/** @type {Format['addLinkMap']} */
function addLinkMap({ sections, pieces }, inputs) {
  const known = byName(sections.filter(({ address }) => address > 0));
  const wanted = /^\.(text|l?rodata|l?data|tdata|gcc_except_table)/;
  /** @type {Found[]} */
  const found = inputs.flatMap(({ output, name, object, address, bytes }) => {
    const section = wanted.test(output) && known.get(output);
    if (!section) return [];
    const start = Number(address - section.address);
    if (output === '.text' && (start < 0 || start + bytes > section.bytes)) throw staleMap();
    const origin = object === '<internal>' ? { name: `<merged>${name}` } : { name, object };
    return start < 0 ? [] : { ...origin, kind: 'input', section: output, start, bytes };
  });
  if (!found.length) throw staleMap();
  const finders = new Map(
    [...known.keys()].map((name) => [
      name,
      rangeFinder(found.filter((each) => each.section === name)),
    ]),
  );
  for (const piece of pieces) piece.object = finders.get(piece.section)?.(piece.start)?.object;
  for (const input of found) pieces.push(input);
}

/** @type {Format} */
export const elfFormat = {
  role: 'elf',
  magic: '\x7fELF',
  sectionsOf,
  readNames,
  haveSameCode,
  addLinkMap,
  debugAddress: ({ start }, { address }) => address + BigInt(start),
  readGraph: readElfGraph,
  stripping: ['--strip-all-gnu'],
};
