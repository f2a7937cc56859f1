import path from 'node:path';
import { buildSuite } from '../build/index.js';
import { EXIT } from '../terminal/program.js';
import { log } from '../terminal/text.js';

/**
 * @param {import('../../portable/core.js').Core} _core
 * @param {import('../../portable/types.js').Invocation} invocation
 */
export async function build(_core, { inputs, compiler_flags, data, threads, output_folder }) {
  await buildSuite({
    sources: inputs,
    flags: compiler_flags,
    data,
    threads,
    kinds: ['native', 'wasm'],
    output: output_folder,
    log,
  });
  log(`Built ${output_folder}; open ${path.join(output_folder, 'index.html')}, or twintick run it`);
  return EXIT.fine;
}
