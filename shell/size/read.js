// One file that ships, as the core wants to know it.

import fs from 'node:fs';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { UserError } from '../../portable/errors.js';
import { ToolError } from '../toolchain/run.js';
import { sizesOf } from './compressed.js';
import { elfFormat } from './elf.js';
import { readLinkMap, sourceOfObject } from './link-map.js';
import { addSourceFiles } from './symbols.js';
import { llvm } from './tools.js';
import { wasmFormat } from './wasm.js';

/** @import {PieceSource, ShippedFile} from '../../portable/types.js' */
/** @import {Format, Found, Named} from './format.js' */

/**
 * @typedef {object} Shipped
 * @property {string} file
 * @property {string} name in the report
 * @property {boolean} [strip] it ships without the names and debugging information that it has
 * @property {boolean} [isScript] though its name may not say so
 * @property {string} [twin] the same code, with names
 * @property {string} [map] the linker's, of the twin if there is one
 * @property {Record<string, string>} [sources] the source files of the objects in that map
 */

/** @typedef {{quality: number, graph: boolean}} Depth brotli's, and whether references are wanted */

const FORMATS = [wasmFormat, elfFormat];
const MAX_PROGRAM_BYTES = 2 ** 30;
/** A longer script holds data, which names nothing. */
const MAX_SEARCHED_BYTES = 64 << 20;

export const isScript = (/** @type {string} */ file) => /\.[cm]?js$/.test(file);

/**
 * @param {string} file
 * @returns {Format | undefined} by its first bytes
 */
export function formatOf(file) {
  if (!fs.statSync(file, { throwIfNoEntry: false })?.isFile()) return undefined;
  const start = Buffer.alloc(4);
  const descriptor = fs.openSync(file, 'r');
  fs.readSync(descriptor, start);
  fs.closeSync(descriptor);
  return FORMATS.find(({ magic }) => magic === start.toString('latin1'));
}

/**
 * @param {Format} format
 * @param {string} file
 */
async function checkedSections(format, file) {
  const { size } = fs.statSync(file);
  if (size > MAX_PROGRAM_BYTES) throw new UserError('it is larger than 1 GiB, which is the limit');
  const sections = await format.sectionsOf(file).catch((error) => {
    if (!(error instanceof ToolError) || error.signal) throw error;
    const reason = /(?:error|warning): '.*?': (.*)/.exec(error.output)?.[1] ?? error.output;
    throw new UserError(`it is cut short or damaged (${reason}); build or copy it again`);
  });
  if (sections.every(({ offset, bytes }) => offset + bytes <= size)) return sections;
  throw new UserError('it is cut short, before the end of a section; build or copy it again');
}

/**
 * @param {Found[]} found
 * @param {string[]} sections of the file that ships
 * @param {Shipped['sources']} known
 */
function numbered(found, sections, known = {}) {
  /** @type {PieceSource[]} */
  const sources = [];
  /** @type {Map<string | undefined, number | undefined>} */
  const positions = new Map([[undefined, undefined]]);
  const pieces = found.flatMap(({ section: name, object, file, ...piece }) => {
    const origin = object ?? file;
    if (origin && !positions.has(origin)) {
      const source =
        object && !known[object] ? sourceOfObject(object) : { file: known[origin] ?? origin };
      positions.set(origin, source && sources.push(source) - 1);
    }
    const section = sections.indexOf(name);
    return section < 0 ? [] : { ...piece, section, source: positions.get(origin) };
  });
  return { pieces, sources };
}

/**
 * @param {Named} named
 * @param {Format} format
 * @param {string | undefined} map
 * @param {string} scratch
 */
async function addOrigins(named, format, map, scratch) {
  const inputs = map ? await readLinkMap(map) : [];
  if (inputs.length) format.addLinkMap(named, inputs);
  await addSourceFiles(named, format, scratch);
}

/**
 * @param {Shipped} shipped
 * @param {Format} format
 * @param {Depth} depth
 * @param {string} scratch
 * @returns {Promise<ShippedFile>}
 */
async function readProgram(shipped, format, depth, scratch) {
  const linked = path.resolve(shipped.file);
  const file = shipped.strip ? path.join(scratch, 'stripped') : linked;
  if (shipped.strip) await llvm('llvm-objcopy', [...format.stripping, linked, file]);
  const sections = await checkedSections(format, file);
  const twin = path.resolve(shipped.twin ?? linked);
  const readContents = async () => {
    const own = twin === file ? sections : await checkedSections(format, twin);
    if (!format.haveSameCode(sections, own)) return { naming: /** @type {const} */ ('unlike') };
    const named = await format.readNames(twin, own, scratch);
    const { pieces, mentions } = named;
    if (!pieces.length) return { naming: /** @type {const} */ ('nameless'), mentions };
    await addOrigins(named, format, shipped.map, scratch);
    const names = sections.map(({ name }) => name);
    for (const section of sections.filter(({ stored }) => stored?.length))
      section.stored = named.sections.find(({ name }) => name === section.name)?.stored;
    const graph = depth.graph ? await format.readGraph(named) : {};
    return { mentions, ...numbered(pieces, names, shipped.sources), ...graph };
  };
  const [sizes, contents] = await Promise.all([sizesOf(file, depth.quality), readContents()]);
  return {
    name: shipped.name,
    role: format.role,
    // Every native link leaves symbols, and everybody strips them.
    stripped_bytes:
      format.role === 'wasm' ? Math.max(fs.statSync(linked).size - sizes.bytes, 0) : 0,
    sections: sections.map(({ address: _address, offset: _offset, ...section }) => section),
    ...sizes,
    ...contents,
  };
}

/** The names that a script defines or calls. @param {string} file */
async function wordsOf(file) {
  const text = fs.statSync(file).size <= MAX_SEARCHED_BYTES ? await readFile(file, 'latin1') : '';
  return [...new Set(text.match(/\b[A-Za-z_]\w{3,40}(?= ?=[^=]|\()/g))];
}

/**
 * @param {Shipped} shipped
 * @param {Depth} depth
 * @returns {Promise<ShippedFile>}
 */
export async function readShipped(shipped, depth) {
  const { file, name } = shipped;
  const format = formatOf(file);
  if (!format) {
    const sizes = await sizesOf(file, depth.quality);
    return shipped.isScript || isScript(file)
      ? { name, role: 'script', ...sizes, mentions: await wordsOf(file) }
      : { name, role: 'data', ...sizes };
  }
  const scratch = await mkdtemp(path.join(os.tmpdir(), 'twintick-size-'));
  try {
    return await readProgram(shipped, format, depth, scratch);
  } catch (error) {
    const subject = shipped.strip ? name : file;
    throw error instanceof UserError ? new UserError(`${subject}: ${error.message}`) : error;
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
