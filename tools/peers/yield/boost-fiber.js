import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { nativeCompiler } from '../../../shell/toolchain/native-compiler.js';
import { run, ToolError } from '../../../shell/toolchain/run.js';
import { MissingPeer } from '../peer.js';

const SOURCE = fileURLToPath(new URL('boost_fiber.cpp', import.meta.url));
// Statically, as ours is: calls into a shared library would slow the peer down.
const LIBRARIES = ['-l:libboost_fiber.a', '-l:libboost_context.a', '-pthread'];

/**
 * Compiles the Boost.Fiber program as ours is compiled, and returns its path.
 * @param {import('../peer.js').Context} context
 */
export async function buildBoostFiber({ scratch, log }) {
  const compile = [...nativeCompiler().command, '-std=c++20', '-O3', '-DNDEBUG'];
  const program = path.join(scratch, 'boost_fiber');
  const probe = path.join(scratch, 'probe.cpp');
  fs.writeFileSync(probe, 'int main() {}\n');
  try {
    await run('Boost.Fiber', [...compile, probe, ...LIBRARIES, '-o', program]);
  } catch (error) {
    throw error instanceof ToolError ? new MissingPeer('Boost.Fiber', 'libboost-fiber-dev') : error;
  }
  log('Compiling the Boost.Fiber program');
  await run(`${SOURCE} does not compile`, [...compile, SOURCE, ...LIBRARIES, '-o', program]);
  return program;
}
