// Reads programs and modules with the LLVM tools that come with Emscripten.

import { log } from '../terminal/text.js';
import { findLlvmTool, llvmVariables } from '../toolchain/llvm.js';
import { run } from '../toolchain/run.js';
import { NoProfile } from './profile.js';

/** @typedef {{name: string, start: number, end: number}} CodeSymbol */
/**
 * One of the functions at an address, as llvm-symbolizer tells it. What it does not know is empty.
 * @typedef {{FunctionName: string, FileName: string, Line: number, StartFileName: string, StartLine: number}} SourceFrame
 */

const ADDRESSES_AT_ONCE = 4000;

/**
 * @param {string} name
 * @param {string[]} args
 */
async function tool(name, args) {
  const program = await findLlvmTool(name, log);
  if (!program) throw new NoProfile(`${name} is neither in Emscripten's LLVM nor on PATH`);
  return (await run(`${name} failed`, [program, ...args], { env: llvmVariables() })).stdout;
}

/**
 * @param {string} file
 * @returns {Promise<(address: number) => CodeSymbol | undefined>} finds the function that has it
 */
export async function readSymbols(file) {
  const table = await tool('llvm-objdump', ['--syms', '--demangle', file]);
  const entry = /^([\da-f]+) .{6}F [^*\s]+\s+([\da-f]+)\s+(?:\.(?:hidden|protected) )?(.*)$/gm;
  const symbols = [...table.matchAll(entry)].map(([, value, size, name]) => {
    const start = parseInt(value, 16);
    return { name, start, end: start + parseInt(size, 16) };
  });
  return (address) => symbols.find(({ start, end }) => start <= address && address < end);
}

/**
 * @param {string} file
 * @param {number[]} addresses
 * @returns {Promise<SourceFrame[][]>} for each, the innermost first
 */
export async function symbolize(file, addresses) {
  const found = [];
  for (let at = 0; at < addresses.length; at += ADDRESSES_AT_ONCE) {
    const some = addresses
      .slice(at, at + ADDRESSES_AT_ONCE)
      .map((each) => `0x${each.toString(16)}`);
    const text = await tool('llvm-symbolizer', ['--output-style=JSON', `--obj=${file}`, ...some]);
    found.push(...JSON.parse(text).map((/** @type {any} */ entry) => entry.Symbol ?? []));
  }
  return found;
}

/**
 * @param {string} file
 * @param {CodeSymbol} symbol
 * @returns {Promise<import('../../portable/types.js').Instruction[]>}
 */
export async function disassemble(file, { start, end }) {
  const intel = process.arch === 'x64' && !file.endsWith('.wasm') ? ['-M', 'intel'] : [];
  const range = [`--start-address=${start}`, `--stop-address=${end}`];
  const options = ['--disassemble', '--demangle', '--no-show-raw-insn', ...intel, ...range];
  const text = await tool('llvm-objdump', [...options, file]);
  return [...text.matchAll(/^ *([\da-f]+):[ \t]+(.*)$/gm)].map(([, address, rest]) => ({
    address: parseInt(address, 16),
    text: rest
      // Comments, and the function's own name after each jump within it.
      .replace(/\s+(# .*|\/\/ .*|<.*\+0x[\da-f]+>)$/, '')
      .replace(/\s+/g, ' ')
      .trim(),
  }));
}
