import path from 'node:path';
import { buildSuite } from '../build/index.js';
import { namedVariables } from '../inputs/index.js';
import { EXIT } from '../terminal/program.js';
import { log } from '../terminal/text.js';

/**
 * @param {import('../../portable/core.js').Core} _core
 * @param {import('../../portable/types.js').Invocation} invocation
 */
export async function build(_core, invocation) {
  const { inputs, compiler_flags, data, threads, output_folder } = invocation;
  await buildSuite({
    sources: inputs,
    flags: compiler_flags,
    data,
    env: namedVariables(invocation),
    threads,
    kinds: ['native', 'wasm'],
    output: output_folder,
    log,
  });
  log(`Built ${output_folder}; open ${path.join(output_folder, 'index.html')}, or twintick run it`);
  return EXIT.fine;
}
