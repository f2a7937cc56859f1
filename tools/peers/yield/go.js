import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { CondaPrefix } from '../../../shell/toolchain/conda.js';
import { run } from '../../../shell/toolchain/run.js';
import { requireProgram } from '../peer.js';

const SOURCE = fileURLToPath(new URL('goroutines.go', import.meta.url));
// Years newer than a distribution's.
const GO = new CondaPrefix('go', 'Go', ['go-nocgo=1.26']);

/**
 * Compiles the Go program, and returns its path.
 * @param {import('../peer.js').Context} context
 */
export async function buildGoroutines({ scratch, log }) {
  const prefix = await GO.install(log);
  const go = prefix ? path.join(prefix, 'bin/go') : requireProgram('go', 'golang-go');
  const program = path.join(scratch, 'goroutines');
  const { stdout: version } = await run(`${go} does not run`, [go, 'env', 'GOVERSION']);
  log(`Compiling the Go program with ${version.trim()}`);
  await run(`${SOURCE} does not compile`, [go, 'build', '-o', program, SOURCE]);
  return program;
}
