// Reads the map that a linker writes for -Map: which object file each part of a program comes from.

import { createReadStream } from 'node:fs';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { UserError } from '../../portable/errors.js';

/**
 * A section of an object file, and the first symbol in it.
 * @typedef {object} Input
 * @property {string} output the program's section
 * @property {string} name
 * @property {string} object as in `x.o` or `libx.a(x.o)`
 * @property {bigint} address
 * @property {number} bytes
 * @property {string} [symbol]
 */

/** @typedef {(line: string, inputs: Input[]) => void} LineReader */

/**
 * For wasm-ld and lld, which indent an input by 8 spaces and a symbol by 16.
 * @param {RegExp} columns finds the address, the size, and the indented rest
 * @returns {LineReader}
 */
function llvmReader(columns) {
  let output = '';
  return (line, inputs) => {
    const [, address, size, indent, rest] = columns.exec(line) ?? [];
    if (indent === '') output = rest;
    const [, object, name] = (indent?.length === 8 && /^(.*?):\((.*)\)$/.exec(rest)) || [];
    const place = () => ({
      address: BigInt(`0x${address.replace('-', '0')}`),
      bytes: parseInt(size, 16),
    });
    if (object) inputs.push({ output, name, object, ...place() });
    else if (indent?.length === 16 && inputs.length) inputs[inputs.length - 1].symbol ??= rest;
  };
}

/**
 * For GNU ld and gold, which put a long name on a line of its own.
 * @returns {LineReader}
 */
function gnuReader() {
  let [output, pending] = ['', ''];
  return (line, inputs) => {
    output = /^\S+/.exec(line)?.[0] ?? output;
    const [, name, address, size, object] =
      /^ (\.\S+) +(0x[\da-f]+) +(0x[\da-f]+) (.+)$/.exec(pending + line) ?? [];
    pending = /^ \.\S+$/.test(line) ? line : '';
    if (object)
      inputs.push({ output, name, object, address: BigInt(address), bytes: Number(size) });
  };
}

/** @type {[RegExp, () => LineReader][]} by the line after which the inputs are listed */
const DIALECTS = [
  [/^ +Addr +Off +Size Out/, () => llvmReader(/^ *([-\da-f]+) +[\da-f]+ +([\da-f]+) ( *)(.*)$/)],
  [
    /^ +VMA +LMA +Size Align/,
    () => llvmReader(/^ *([\da-f]+) +[\da-f]+ +([\da-f]+) +\d+ ( *)(.*)$/),
  ],
  [/^(Linker script and memory map|Memory map)$/, gnuReader],
];

/**
 * @param {string} file
 * @returns {Promise<Input[]>} none if no linker that is known here has written it
 */
export async function readLinkMap(file) {
  /** @type {Input[]} */
  const inputs = [];
  /** @type {LineReader | undefined} */
  let read;
  for await (const line of createInterface({
    input: createReadStream(file),
    crlfDelay: Infinity,
  })) {
    if (read) read(line, inputs);
    else read = DIALECTS.find(([heading]) => heading.test(line.replace('\ufeff', ' ')))?.[1]();
  }
  return inputs.filter(({ bytes }) => bytes > 0);
}

export const staleMap = () =>
  new UserError("the linker's map is of another program; write both in one link");

/**
 * @param {string} object as in `Input`
 * @returns {import('../../portable/types.js').PieceSource | undefined} nothing after link-time
 *   optimisation, whose objects hold code from anywhere
 */
export function sourceOfObject(object) {
  if (/\blto\.(tmp|o)$|\.lto\.|\.ltrans\d*\.|thinlto/.test(object)) return undefined;
  if (object === '<internal>') return { file: '(linker)' };
  const [, archive = '', member = object] = /^(.*\.r?(?:a|lib))\((.*)\)$/.exec(object) ?? [];
  // Or each build would have other rows.
  if (/\/(cc\w{6}|emscripten_temp_\w+\/.*|[^/]*-[\da-f]{6})\.o$/.test(member))
    return { file: '(compiled in the link)' };
  const inProject = member.replace(/(^|\/)CMakeFiles\/[^/]+\.dir\//, '$1').replaceAll('__/', '../');
  const file = path.isAbsolute(member) ? path.basename(member) : path.normalize(inProject);
  return { file: file.replace(/(\.(c|cc|cpp|cxx|C|s|S))\.o$/, '$1'), archive };
}
