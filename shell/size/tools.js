// Runs the tools that read programs: those of LLVM, and Binaryen's disassembler.

import { UserError } from '../../portable/errors.js';
import { log } from '../terminal/text.js';
import { runBinaryen } from '../toolchain/binaryen.js';
import { setUpEmscripten } from '../toolchain/emscripten.js';
import { findLlvmTool, llvmVariables } from '../toolchain/llvm.js';
import { run } from '../toolchain/run.js';

/** @typedef {(line: string) => void} OnLine */

/** @type {ReturnType<typeof setUpEmscripten> | undefined} */
let emscripten;

/** From then on its LLVM is used. An older one on PATH would see no names in a module. */
export const needEmscripten = () => (emscripten ??= setUpEmscripten(log));

/**
 * @param {string} name
 * @param {string[]} args
 * @param {OnLine} [onLine]
 * @returns {Promise<string>} its output, unless `onLine` has taken that
 */
export async function llvm(name, args, onLine) {
  const program = await findLlvmTool(name, log);
  if (!program) throw new UserError(`${name} is neither in Emscripten's LLVM nor on PATH`);
  return (await run(`${name} failed`, [program, ...args], { env: llvmVariables(), onLine })).stdout;
}

/**
 * LLVM's tools do not list a module's table of functions.
 * @param {string} file
 * @param {OnLine} onLine takes the module as text
 */
export async function disassembleModule(file, onLine) {
  await needEmscripten();
  await runBinaryen('wasm-dis', ['--all-features', file], onLine);
}
