import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { Core } from '../portable/core.js';
import { escapeWith } from './terminal/text.js';

/**
 * An Emscripten module on disk.
 * @param {string} stem its path without .js or .wasm
 * @returns {{factory: (settings: object) => Promise<any>, wasm: Uint8Array}}
 */
export function readModule(stem) {
  const script = path.resolve(`${stem}.js`);
  return { factory: createRequire(script)(script), wasm: readFileSync(`${stem}.wasm`) };
}

/** @param {string} folder holds core.js and core.wasm */
export async function loadCore(folder) {
  const { factory, wasm } = readModule(path.join(folder, 'core'));
  const core = new Core(await factory({ wasmBinary: wasm }));
  escapeWith(core);
  return core;
}
