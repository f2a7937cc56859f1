import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { run } from '../../../shell/setup/run.js';
import { requireProgram } from '../peer.js';

const SOURCE = fileURLToPath(new URL('gosched.go', import.meta.url));

/**
 * Compiles the Go program, and returns its path.
 * @param {import('../peer.js').Context} context
 */
export async function buildGosched({ scratch, log }) {
  const go = requireProgram('go', 'golang-go');
  const program = path.join(scratch, 'gosched');
  log('Compiling the Go program');
  await run(`${SOURCE} does not compile`, [go, 'build', '-o', program, SOURCE]);
  return program;
}
