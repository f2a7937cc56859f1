import fs from 'node:fs';
import path from 'node:path';
import { nativeCompiler } from '../../../shell/toolchain/native-compiler.js';
import { run, ToolError } from '../../../shell/toolchain/run.js';
import { MissingPeer } from '../peer.js';

/**
 * Compiles a file against Google Benchmark itself, and returns the program's path.
 * @param {string} source
 * @param {string[]} flags
 * @param {string} folder
 */
export async function buildWithGoogleBenchmark(source, flags, folder) {
  const { command } = nativeCompiler();
  const program = path.join(folder, 'google');
  const link = ['-lbenchmark', '-pthread', '-o', program];
  const probe = path.join(folder, 'probe.cpp');
  fs.writeFileSync(probe, 'int main() {}\n');
  try {
    await run('Google Benchmark', [...command, probe, ...link]);
  } catch (error) {
    throw error instanceof ToolError
      ? new MissingPeer('Google Benchmark', 'libbenchmark-dev')
      : error;
  }
  await run(`${source} does not compile`, [...command, '-std=c++20', ...flags, source, ...link]);
  return program;
}
