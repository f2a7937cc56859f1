// Builds the suites of a user's CMake project.

import path from 'node:path';
import { join } from 'shlex';
import { UserError } from '../../portable/errors.js';
import { cachePath, markUsed, prune } from '../setup/cache.js';
import { digest } from '../setup/digest.js';
import { declaredSuites, withTree } from './cmake.js';
import { flagsForLanguage, libraryFolders } from './flags.js';
import { buildTargets } from './ninja.js';
import { installedPackage } from './products.js';
import { keepProgram } from './program.js';
import { packageRoot } from './toolchain.js';

/** What takes back a variant's flag, and so has to come after it. */
const OVERRIDE = /^-(mno-|f(no-)?align-)[\w=:-]+$/;

/**
 * CMake pastes flags into Ninja's file as they are, and that hands them to the shell.
 * @param {string[]} words
 */
function commandLine(words) {
  const awkward = words.find((word) => /[$;\n]/.test(word));
  if (awkward) {
    throw new UserError(
      `${awkward}: CMake cannot pass on a flag with $ or ; in it; set it in CMakeLists.txt`,
    );
  }
  return join(words);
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
    `-DCMAKE_CXX_FLAGS_RELEASE=${commandLine(flagsForLanguage(release, 'c++'))}`,
    `-DCMAKE_C_FLAGS_RELEASE=${commandLine(flagsForLanguage(release, 'c'))}`,
    `-DCMAKE_CXX_STANDARD_LIBRARIES=${commandLine(link)}`,
    `-DTWINTICK_OVERRIDES=${compile.filter((flag) => OVERRIDE.test(flag)).join(';')}`,
  ];
}

/**
 * @param {string} project
 * @param {import('./user-suite.js').Job} job
 * @param {string[]} [names] of the suites to build; else all
 * @returns {Promise<import('./program.js').Program[]>}
 */
export async function buildProject(project, job, names) {
  const { toolchain, flags, definitions, frontEnd, inputs, log } = job;
  const source = path.resolve(project);
  const options = [
    ...projectOptions(flags, await installedPackage(toolchain, frontEnd, log)),
    ...definitions.map((definition) => `-D${definition}`),
  ];
  const folder = cachePath('projects', digest(source, toolchain.id, toolchain.variant, options));
  const tree = { toolchain, source, options, folder, inputs };

  return withTree(tree, log, async () => {
    await markUsed(folder);
    await prune('projects', 20);
    const suites = declaredSuites(tree).filter(({ name }) => !names || names.includes(name));
    if (!suites.length) return [];
    const targets = suites.map(({ target }) => target);
    const failure = () => `${source}: does not build for ${toolchain.label}`;
    await buildTargets(tree, targets, { failure }, log);
    const programs = [];
    for (const suite of suites) {
      programs.push(await keepProgram(tree, suite, libraryFolders(flags), log));
    }
    return programs;
  });
}
