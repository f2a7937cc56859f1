// Builds the suites of a user's CMake project.

import { statSync } from 'node:fs';
import path from 'node:path';
import { UserError } from '../../portable/errors.js';
import { cachePath, fillOnce, markUsed, prune } from '../setup/cache.js';
import { digest } from '../setup/digest.js';
import { buildTargets, copyProgram, declaredSuites, withTree } from './cmake.js';
import { libraryFolders } from './flags.js';
import { installedPackage } from './products.js';
import { packageRoot } from './toolchain.js';

/**
 * CMake pastes flags into Ninja or make files as they are, and those hand them to the shell.
 * @param {string[]} words
 */
function commandLine(words) {
  const awkward = words.find((word) => /[$;\n]/.test(word));
  if (awkward) {
    throw new UserError(
      `${awkward}: CMake cannot pass on a flag with $ or ; in it; set it in CMakeLists.txt`,
    );
  }
  return words
    .map((word) => (/^[\w+=,./:-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`))
    .join(' ');
}

/**
 * @param {import('./flags.js').Flags} flags
 * @param {string} prefix
 */
function projectOptions({ compile, link }, prefix) {
  // The build type's flags come last, so only there can the user's -O2 win over -O3.
  const release = ['-O3', '-DNDEBUG', ...compile];
  return [
    `-Dtwintick_DIR=${path.join(prefix, 'lib/cmake/twintick')}`,
    `-DCMAKE_PROJECT_INCLUDE=${path.join(packageRoot, 'cmake/project_hook.cmake')}`,
    `-DCMAKE_CXX_FLAGS_RELEASE=${commandLine(release)}`,
    `-DCMAKE_C_FLAGS_RELEASE=${commandLine(release.filter((flag) => !flag.startsWith('-std=')))}`,
    `-DCMAKE_CXX_STANDARD_LIBRARIES=${commandLine(link)}`,
  ];
}

/**
 * @param {string} project
 * @param {import('./flags.js').Flags} flags
 * @param {import('./toolchain.js').Toolchain} toolchain
 * @param {import('../setup/cache.js').Log} log
 * @param {(suite: string) => boolean} wanted
 * @returns {Promise<import('./bundle.js').Program[]>}
 */
export async function buildProject(project, flags, toolchain, log, wanted) {
  const source = path.resolve(project);
  const options = projectOptions(flags, await installedPackage(toolchain, log));
  const tree = {
    toolchain,
    source,
    options,
    folder: cachePath('projects', digest(source, toolchain.id, options)),
  };

  return withTree(tree, log, async () => {
    await markUsed(tree.folder);
    await prune('projects', 20);
    const suites = declaredSuites(tree).filter(({ name }) => wanted(name));
    if (!suites.length) return [];
    const warnings = await buildTargets(
      tree,
      suites.map(({ target }) => target),
      log,
    );
    if (warnings) warnings.split('\n').forEach((line) => log(line));

    const programs = [];
    for (const { name, file } of suites) {
      // By time, not contents: a changed shared library relinks the program to the same bytes.
      const place = cachePath('programs', digest(file, statSync(file).mtimeMs));
      const folder = await fillOnce(place, log, () =>
        copyProgram(toolchain, file, place, libraryFolders(flags)),
      );
      programs.push({ suite: name, variant: toolchain.variant, folder });
    }
    await prune('programs', 50);
    return programs;
  });
}
