import path from 'node:path';
import { UserError } from '../../../portable/errors.js';
import { buildProject } from './project.js';

/** @type {import('../builder.js').Builder} */
export const cmakeBuilder = {
  marker: 'CMakeLists.txt',
  configures: true,
  accept([folder]) {
    const [awkward] = /[;"\\|\n]/.exec(path.resolve(folder)) ?? [];
    if (!awkward) return [folder];
    throw new UserError(
      `${path.resolve(folder)}: CMake cannot build in a path with ${JSON.stringify(awkward)}; rename the folder`,
    );
  },
  // CMake's commands run in its own folder.
  place: path.resolve,
  build: ([folder], job, names) => buildProject(folder, job, names),
};
