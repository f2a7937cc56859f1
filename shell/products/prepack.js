// Puts the core and RapidJSON's headers where `npm pack` finds them, so that an installed twintick
// installs nothing until wasm is measured. With --clean it takes them away again.

import { cpSync, rmSync } from 'node:fs';
import path from 'node:path';
import { EXIT, runProgram } from '../terminal/program.js';
import { log } from '../terminal/text.js';
import { setUpLibraries, SHIPPED_PREFIX } from '../toolchain/libraries.js';
import { coreDirectory, shippedCore } from './products.js';

runProgram('prepack', async () => {
  rmSync(SHIPPED_PREFIX, { recursive: true, force: true });
  if (!process.argv.includes('--clean')) {
    cpSync(await coreDirectory({ log }), shippedCore(), { recursive: true });
    const headers = (/** @type {string} */ prefix) => path.join(prefix, 'include/rapidjson');
    for (const prefix of await setUpLibraries(['rapidjson'], log)) {
      cpSync(headers(prefix), headers(SHIPPED_PREFIX), { recursive: true });
    }
  }
  return EXIT.fine;
});
