import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../../portable/errors.js';

/**
 * @param {string} file
 * @returns {'c' | 'c++' | undefined} by its name
 */
export function languageOf(file) {
  if (file.endsWith('.c')) return 'c';
  return /\.(c|cc|cpp|cxx|c\+\+)$/i.test(file) ? 'c++' : undefined;
}

/** @param {string} folder */
const isProject = (folder) => fs.existsSync(path.join(folder, 'CMakeLists.txt'));

/** As opposed to a bundle or results. @param {string} name */
export function isSource(name) {
  return Boolean(languageOf(name)) || isProject(name);
}

/**
 * Tells loose files from a CMake project, and refuses what is neither.
 * @param {string[]} sources
 * @returns {{project: string} | {files: string[]}}
 */
export function classifySources(sources) {
  if (!sources.length)
    throw new UserError("nothing to build; name C++ files or a CMake project's folder");
  for (const source of sources) {
    if (!fs.existsSync(source))
      throw new UserError(`${source}: no such file or folder; check the path`);
    if (fs.statSync(source).isDirectory()) return { project: checkProject(source, sources.length) };
    if (!languageOf(source) || !fs.statSync(source).isFile()) {
      throw new UserError(
        `${source}: not a C++ source file; name .cpp, .cc, .cxx or .c files, or a CMake project's folder`,
      );
    }
  }
  const distinct = new Map(sources.map((source) => [fs.realpathSync(source), source]));
  return { files: [...distinct.values()] };
}

/**
 * @param {string} folder
 * @param {number} sourceCount
 */
function checkProject(folder, sourceCount) {
  if (sourceCount > 1)
    throw new UserError(`${folder}: a project's folder is built alone; name nothing beside it`);
  if (!isProject(folder)) {
    throw new UserError(`${folder}: has no CMakeLists.txt; name its C++ files instead`);
  }
  const [awkward] = /[;"\\|\n]/.exec(path.resolve(folder)) ?? [];
  if (awkward) {
    throw new UserError(
      `${path.resolve(folder)}: CMake cannot build in a path with ${JSON.stringify(awkward)}; rename the folder`,
    );
  }
  return folder;
}
