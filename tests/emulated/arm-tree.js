// Cross-compiles twintick for 64-bit Arm, on Debian.

import fs from 'node:fs';
import path from 'node:path';
import { digest } from '../../shell/cache/digest.js';
import { cachePath, fillOnce } from '../../shell/cache/entries.js';
import { SUITES } from '../../shell/products/own-sources.js';
import { buildOwnTargets, ownTree } from '../../shell/products/products.js';
import { run } from '../../shell/toolchain/run.js';
import { toolchainFor } from '../../shell/toolchain/toolchain.js';
import { withTree } from '../../shell/trees/cmake.js';

const TRIPLE = 'aarch64-linux-gnu';
export const COMPILER = `${TRIPLE}-g++`;
export const SYSTEM_ROOT = `/usr/${TRIPLE}`;

/**
 * Unpacks Debian's arm64 builds of Boost.Context and libffi into the cache. apt keeps lists of its
 * own for this, so it needs no root, and the system gets no second architecture.
 */
async function armLibraries(log) {
  // Boost's headers are the same for every processor, so the version must be the installed one.
  const { stdout: boost } = await run('Boost is missing; apt-get install libboost-context-dev', [
    'dpkg-query',
    '-Wf',
    '${Depends}',
    'libboost-context-dev',
  ]);
  const packages = [boost, 'libffi-dev'];
  return fillOnce(cachePath('toolchain', `arm64-${digest(packages)}`), log, async (folder) => {
    log(`Fetching ${packages.join(' and ')} for arm64 (once)`);
    const cwd = path.join(folder, 'apt');
    fs.mkdirSync(path.join(cwd, 'lists/partial'), { recursive: true });
    const settings = [
      'APT::Architecture=arm64',
      'APT::Architectures=arm64',
      'Acquire::Retries=3',
      `Dir::Cache=${cwd}`,
      `Dir::State::Lists=${cwd}/lists`,
      'Dir::State::status=/dev/null',
    ];
    const apt = ['apt-get', '-qq', ...settings.flatMap((setting) => ['-o', setting])];
    await run('apt-get cannot list the packages for arm64', [...apt, 'update'], { cwd });
    await run('apt-get cannot fetch them for arm64', [...apt, 'download', ...packages], { cwd });
    for (const file of fs.readdirSync(cwd).filter((name) => name.endsWith('.deb'))) {
      await run(`${file}: cannot unpack it`, ['dpkg-deb', '--extract', file, folder], { cwd });
    }
    fs.rmSync(cwd, { recursive: true });
  });
}

/** Builds the unit tests and the suites, and returns the folder that they are in. */
export async function buildForArm(log) {
  const usr = path.join(await armLibraries(log), 'usr');
  const toolchain = await toolchainFor('native', log, [], { cxx: COMPILER });
  // With no suite in its scope, the tree looks for none of this machine's compiled libraries.
  const scope = { frontEnd: true, suites: [] };
  const tree = await ownTree({ ...toolchain, label: 'arm64' }, scope, log, 'arm64');
  const folders = Object.values(SUITES).map(({ folder }) => folder);
  tree.options.push(
    '-DCMAKE_SYSTEM_NAME=Linux',
    '-DCMAKE_SYSTEM_PROCESSOR=aarch64',
    `-DTWINTICK_WORKLOADS=${folders.join(';')}`,
    '-DTWINTICK_BOOST_CONTEXT_INCLUDE_DIR=/usr/include',
    `-DTWINTICK_BOOST_CONTEXT_LIBRARY=${usr}/lib/${TRIPLE}/libboost_context.a`,
    `-DTWINTICK_LIBFFI_INCLUDE_DIR=${usr}/include/${TRIPLE}`,
    `-DTWINTICK_LIBFFI_LIBRARY=${usr}/lib/${TRIPLE}/libffi.a`,
  );
  const targets = ['unit_tests', ...Object.keys(SUITES).map((suite) => `bench_${suite}`)];
  await withTree(tree, log, () => buildOwnTargets(tree, targets, log));
  return tree.folder;
}
