import { readFileSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { digest } from '../cache/digest.js';
import { cachePath, fillOnce } from '../cache/entries.js';
import { installedPackage } from '../products/products.js';
import { withTree } from '../trees/cmake.js';
import { targetsOf, wordsIn } from '../trees/file-api.js';

/**
 * The arguments with which twintick's CMake package would compile and link a suite or a program.
 * @typedef {{compile: string[], link: string[], libraries: string[]}} Recipe
 */

const PROJECT = `cmake_minimum_required(VERSION 3.22...3.31)
project(recipe CXX)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
find_package(twintick REQUIRED)
`;
const TARGETS = {
  suite: 'twintick_add_suite(recipe SOURCES suite.cpp)',
  program: `add_executable(bench_recipe suite.cpp)
target_link_libraries(bench_recipe twintick_variant)
twintick_make_program(bench_recipe recipe)`,
};

/**
 * Asks CMake once per package. Loose files are then given straight to Ninja, which spares
 * each a configure step, and spares their paths and flags CMake's quoting.
 * @param {import('../toolchain/toolchain.js').Toolchain} toolchain
 * @param {keyof typeof TARGETS} kind
 * @param {boolean} frontEnd
 * @param {import('../cache/entries.js').Log} log
 * @returns {Promise<Recipe>}
 */
export async function recipeFor(toolchain, kind, frontEnd, log) {
  const prefix = await installedPackage(toolchain, frontEnd && kind === 'suite', log);
  const project = PROJECT + TARGETS[kind];
  const place = await fillOnce(
    cachePath('recipes', digest(prefix, toolchain.variant, project)),
    log,
    async (source) => {
      await writeFile(path.join(source, 'CMakeLists.txt'), project);
      await writeFile(path.join(source, 'suite.cpp'), '');
      const folder = path.join(source, 'tree');
      const options = [`-Dtwintick_DIR=${path.join(prefix, 'lib/cmake/twintick')}`];
      const recipe = await withTree({ toolchain, source, folder, options }, log, async () =>
        readRecipe(folder),
      );
      await writeFile(path.join(source, 'recipe.json'), JSON.stringify(recipe));
      await rm(folder, { recursive: true });
    },
  );
  return JSON.parse(readFileSync(path.join(place, 'recipe.json'), 'utf8'));
}

/**
 * @param {string} tree
 * @returns {Recipe}
 */
function readRecipe(tree) {
  const [{ compileGroups = [], link }] = targetsOf(tree, ['bench_recipe']);
  const [{ compileCommandFragments, includes = [], defines = [] }] = compileGroups;
  return {
    compile: [
      // First, so that our <benchmark/benchmark.h> wins over one that CXXFLAGS leads to.
      ...includes.map((include) => (include.isSystem ? '-isystem' : '-I') + include.path),
      ...wordsIn(compileCommandFragments),
      ...defines.map(({ define }) => `-D${define}`),
    ],
    link: wordsIn(link?.commandFragments?.filter(({ role }) => role === 'flags')),
    libraries: wordsIn(link?.commandFragments?.filter(({ role }) => role !== 'flags')),
  };
}
