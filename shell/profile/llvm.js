// Reads programs and modules with the LLVM tools that come with Emscripten.

import { log } from '../terminal/text.js';
import { findLlvmTool, llvmVariables } from '../toolchain/llvm.js';
import { run } from '../toolchain/run.js';
import { NoProfile } from './profile.js';

/**
 * Under wasm, `index` is the number by which it is called.
 * @typedef {{name: string, start: number, end: number, index: number}} CodeSymbol
 */
/**
 * One of the functions at an address, as llvm-symbolizer tells it. What it does not know is empty.
 * GCC gives an inlined lambda neither a name nor a line, so `lambda` tells it from others.
 * @typedef {{FunctionName: string, FileName: string, Line: number, StartFileName: string, StartLine: number, lambda?: string}} SourceFrame
 */

const ADDRESSES_AT_ONCE = 20_000;
const MOST_REMEMBERED = 200;

/** Each invocation of a program asks much the same, and a built file never changes. */
const answers = /** @type {Map<string, Promise<string>>} */ (new Map());

/**
 * @param {string} name
 * @param {string[]} args
 */
function tool(name, args) {
  const key = JSON.stringify([name, args]);
  if (answers.size > MOST_REMEMBERED) answers.clear();
  const answer = answers.get(key) ?? runTool(name, args);
  answers.set(key, answer);
  return answer;
}

/**
 * @param {string} name
 * @param {string[]} args
 */
async function runTool(name, args) {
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
  const imported = table.match(/^[\da-f]+ .{6}F \*UND\*/gm)?.length ?? 0;
  const symbols = [...table.matchAll(entry)].map(([, value, size, name], at) => {
    const start = parseInt(value, 16);
    const isLambda = isMangled(name) && /cl[IE]/.test(name);
    return {
      name: isLambda ? 'lambda' : name,
      start,
      end: start + parseInt(size, 16),
      index: imported + at,
    };
  });
  return (address) => symbols.find(({ start, end }) => start <= address && address < end);
}

/**
 * @param {string} file
 * @param {number[]} addresses
 * @param {'linkage' | 'short'} names
 * @returns {Promise<SourceFrame[][]>}
 */
async function lookUp(file, addresses, names) {
  const options = ['--output-style=JSON', `--functions=${names}`, `--obj=${file}`];
  const found = [];
  for (let at = 0; at < addresses.length; at += ADDRESSES_AT_ONCE) {
    const some = addresses
      .slice(at, at + ADDRESSES_AT_ONCE)
      .map((each) => `0x${each.toString(16)}`);
    const text = await tool('llvm-symbolizer', [...options, ...some]);
    found.push(...JSON.parse(text).map((/** @type {any} */ entry) => entry.Symbol ?? []));
  }
  return found;
}

/**
 * LLVM cannot demangle a name that has a generic lambda in it.
 * @param {string} name
 */
const isMangled = (name) => name.startsWith('_Z');

/**
 * @param {string} file
 * @returns {Promise<{origin: string, ranges: number[][]}[]>} each inlined `operator()`, the outer first
 */
async function inlinedCallOperators(file) {
  const text = await tool('llvm-dwarfdump', ['--regex', '--name=^operator\\(\\)', file]);
  const range = /(?:\[|low_pc\s+\()(0x[\da-f]+)(?:, |\)\s+DW_AT_high_pc\s+\()(0x[\da-f]+)/g;
  return text
    .split('\n\n')
    .filter((entry) => entry.includes('DW_TAG_inlined_subroutine'))
    .map((entry) => ({
      origin: /abstract_origin\s+\((\w+)/.exec(entry)?.[1] ?? '',
      ranges: [...entry.matchAll(range)].map((ends) => ends.slice(1).map(Number)),
    }));
}

/** @type {(frame: SourceFrame) => boolean} */
const isCallOperator = ({ FunctionName }) => FunctionName.startsWith('operator()');
/** @type {(frame: SourceFrame) => boolean} */
const isNameless = (frame) => isCallOperator(frame) && !frame.StartLine;

/**
 * @param {string} file
 * @param {number[]} addresses
 * @returns {Promise<SourceFrame[][]>} for each, the innermost first
 */
export async function symbolize(file, addresses) {
  const found = await lookUp(file, addresses, 'linkage');
  const unclear = [...found.keys()].filter((at) =>
    found[at].some((frame) => isMangled(frame.FunctionName) || isNameless(frame)),
  );
  const short = await lookUp(
    file,
    unclear.map((at) => addresses[at]),
    'short',
  );
  const operators = found.flat().some(isNameless) ? await inlinedCallOperators(file) : [];
  for (const [index, at] of unclear.entries()) {
    const here = operators.filter(({ ranges }) =>
      ranges.some(([from, to]) => from <= addresses[at] && addresses[at] < to),
    );
    for (const [depth, frame] of found[at].entries()) {
      const plain = short[index][depth] ?? frame;
      const origin = isCallOperator(plain) ? here.pop()?.origin : undefined;
      if (isNameless(frame)) frame.lambda = origin;
      if (isMangled(frame.FunctionName))
        frame.FunctionName = isCallOperator(plain) ? 'lambda' : plain.FunctionName;
    }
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
      .trim()
      // Wasm has one `select` for all types, which LLVM prints as the first that it knows.
      .replace(/^\w+\.select\b/, 'select'),
  }));
}
