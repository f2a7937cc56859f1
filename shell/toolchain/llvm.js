// Finds the tools of LLVM that come with Emscripten.

import { existsSync } from 'node:fs';
import path from 'node:path';
import which from 'which';
import { llvmFolder, presentEmscripten, setUpEmscripten } from './emscripten.js';

/** @type {Promise<string> | undefined} */
let folder;

/** Or they would ask a server for the debugging information of the system's libraries. */
export const llvmVariables = () => ({
  ...process.env,
  DEBUGINFOD_URLS: '',
  LLVM_SYMBOLIZER_OPTS: '',
});

/**
 * @param {string} name
 * @param {import('../cache/entries.js').Log} log
 * @returns {Promise<string | null>} Emscripten's, or else the one on PATH
 */
export async function findLlvmTool(name, log) {
  // A native run should not have to install Emscripten.
  const onPath = which.sync(name, { nothrow: true });
  const wanted = presentEmscripten() || !onPath;
  const own = wanted && path.join(await (folder ??= setUpEmscripten(log).then(llvmFolder)), name);
  return own && existsSync(own) ? own : onPath;
}
