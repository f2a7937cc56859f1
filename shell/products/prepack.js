// Puts the core where `npm pack` finds it, so that an installed twintick needs no Emscripten until
// wasm is measured. With --clean it takes it away again.

import { cpSync, rmSync } from 'node:fs';
import path from 'node:path';
import { EXIT, runProgram } from '../terminal/program.js';
import { log } from '../terminal/text.js';
import { coreDirectory, shippedCore } from './products.js';

runProgram('prepack', async () => {
  rmSync(path.dirname(shippedCore()), { recursive: true, force: true });
  if (!process.argv.includes('--clean')) {
    cpSync(await coreDirectory({ log }), shippedCore(), { recursive: true });
  }
  return EXIT.fine;
});
