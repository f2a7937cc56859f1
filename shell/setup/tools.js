import { mkdtemp, rm } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import which from 'which';
import { UserError } from '../../portable/errors.js';
import { cachePath, fillOnce, isReady } from './cache.js';
import { createPrefix, findConda } from './conda.js';
import { digest } from './digest.js';
import { run, ToolError } from './run.js';

/**
 * CMake, its generator and the C++ libraries.
 * @typedef {object} Tools
 * @property {'conda-forge' | 'system'} origin
 * @property {string} cmake
 * @property {string[]} generator arguments for CMake
 * @property {string} [prefix] where the libraries are, unless on the system
 */

const PACKAGES = [
  'cmake=4.4',
  'ninja=1.13',
  'fmt=12.2.0',
  'cli11=2.6.2',
  'nlohmann_json=3.12.0',
  'doctest=2.4.12',
  'libboost-devel=1.90.0',
  'libffi=3.5.2',
];

export const INSTALL_TOOLS =
  'install micromamba, and twintick fetches the rest; or on Debian and Ubuntu: apt-get install cmake ' +
  'ninja-build libfmt-dev libcli11-dev nlohmann-json3-dev doctest-dev libboost-context-dev libffi-dev';

const condaFolder = () => cachePath('toolchain', `libraries-${digest(PACKAGES)}`);

/** @returns {Tools} */
function condaTools() {
  const prefix = path.join(condaFolder(), 'prefix');
  const generator = ['-GNinja', `-DCMAKE_MAKE_PROGRAM=${path.join(prefix, 'bin/ninja')}`];
  return { origin: 'conda-forge', cmake: path.join(prefix, 'bin/cmake'), generator, prefix };
}

/** @returns {Tools | undefined} */
function systemTools() {
  const cmake = which.sync('cmake', { nothrow: true });
  if (!cmake) return undefined;
  const generator = which.sync('ninja', { nothrow: true }) ? ['-GNinja'] : [];
  return { origin: 'system', cmake, generator };
}

/** What a build would use without installing anything; undefined if it would install or fail. */
export function presentTools() {
  if (process.env.TWINTICK_LIBRARIES === 'system') return systemTools();
  if (isReady(condaFolder())) return condaTools();
  return findConda() ? undefined : systemTools();
}

/**
 * The pinned packages come before the system's, so that two machines measure the same code.
 * @param {import('./cache.js').Log} log
 * @returns {Promise<Tools>}
 */
export async function setUpTools(log) {
  const present = presentTools();
  if (present) return present;
  const conda = findConda();
  if (!conda || process.env.TWINTICK_LIBRARIES === 'system') {
    throw new UserError(`cmake: not found; ${INSTALL_TOOLS}`);
  }
  try {
    await fillOnce(condaFolder(), log, (folder) => {
      log('Installing CMake, Ninja and the C++ libraries from conda-forge (once)');
      return createPrefix(conda, path.join(folder, 'prefix'), PACKAGES);
    });
  } catch (error) {
    if (error instanceof ToolError) {
      error.message +=
        "\nTo build with the system's CMake and libraries, set TWINTICK_LIBRARIES=system";
    }
    throw error;
  }
  return condaTools();
}

/**
 * Lets CMake look for the libraries, so that the answer is the one a build would get.
 * @param {Tools} tools
 */
export async function checkSystemLibraries({ cmake, generator }) {
  const source = fileURLToPath(new URL('../..', import.meta.url));
  const tree = await mkdtemp(path.join(os.tmpdir(), 'twintick-'));
  try {
    await run('CMake cannot configure twintick', [
      cmake,
      '--log-level=ERROR',
      '-S',
      source,
      '-B',
      tree,
      ...generator,
    ]);
  } finally {
    await rm(tree, { recursive: true, force: true });
  }
}
