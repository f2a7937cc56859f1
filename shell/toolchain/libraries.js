// The C++ libraries that parts of twintick are built with. The pinned packages come before the
// system's, so that two machines measure the same code.

import { existsSync } from 'node:fs';
import path from 'node:path';
import { CondaPrefix, findConda } from './conda.js';
import { ToolError } from './run.js';
import { isCheckout, packageRoot } from './toolchain.js';

// cmake/dependencies.cmake looks for folders of this kind too.
const KIND = 'libraries';

const LIBRARIES = {
  // The release that Debian has. Later snapshots end some numbers in another digit.
  rapidjson: new CondaPrefix(KIND, 'RapidJSON', ['rapidjson==1.1.0']),
  headers: new CondaPrefix(KIND, 'fmt, CLI11 and doctest', [
    'fmt=12.2.0',
    'cli11=2.6.2',
    'doctest=2.4.12',
  ]),
  libffi: new CondaPrefix(KIND, 'libffi', ['libffi=3.5.2']),
  boost: new CondaPrefix(KIND, 'Boost', ['libboost-devel=1.90.0']),
};

/** @typedef {keyof typeof LIBRARIES} Library */

export const ALL_LIBRARIES = /** @type {Library[]} */ (Object.keys(LIBRARIES));

export const INSTALL_LIBRARIES =
  'install micromamba, and twintick fetches them; or on Debian and Ubuntu: apt-get install ' +
  'libfmt-dev libcli11-dev rapidjson-dev doctest-dev libboost-context-dev libffi-dev';

/** The npm tarball has the runner's one library here, so that a native run installs nothing. */
export const SHIPPED_PREFIX = path.join(packageRoot, 'prebuilt');

/** @param {Library} name */
const isShipped = (name) => !isCheckout && existsSync(path.join(SHIPPED_PREFIX, 'include', name));

/**
 * The pinned package that a build would take, or have a copy of.
 * @param {Library} name
 * @returns {{prefix: string, installed: boolean} | undefined} nothing for the system's
 */
export function pinnedLibrary(name) {
  if (process.env.TWINTICK_LIBRARIES === 'system') return undefined;
  const { path: prefix, isInstalled } = LIBRARIES[name];
  const installed = isInstalled || isShipped(name);
  return installed || findConda() ? { prefix, installed } : undefined;
}

/**
 * @param {Library[]} names
 * @param {import('../cache/entries.js').Log} log
 * @returns {Promise<string[]>} the prefixes to search before the system's folders
 */
export async function setUpLibraries(names, log) {
  const pinned = names.filter(pinnedLibrary);
  try {
    for (const name of pinned) if (!isShipped(name)) await LIBRARIES[name].install(log);
  } catch (error) {
    if (error instanceof ToolError) {
      error.message += "\nTo build with the system's libraries, set TWINTICK_LIBRARIES=system";
    }
    throw error;
  }
  return pinned.map((name) => (isShipped(name) ? SHIPPED_PREFIX : LIBRARIES[name].path));
}
