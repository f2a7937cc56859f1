// The core module of the main thread, which reads options and runs a session.

import { Core } from '../../portable/core.js';
import { requireWebAssembly } from './browser.js';
import { readBytes, readText } from './embedded.js';

/** @type {Promise<Core> | undefined} */
let loading;

async function load() {
  requireWebAssembly();
  const [script, wasmBinary] = await Promise.all([
    readText('wasm/core.js'),
    readBytes('wasm/core.wasm'),
  ]);
  return new Core(await new Function(`${script}\n;return createModule;`)()({ wasmBinary }));
}

export function pageCore() {
  return (loading ??= load());
}
