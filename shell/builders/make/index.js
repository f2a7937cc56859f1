import path from 'node:path';
import { UserError } from '../../../portable/errors.js';
import { buildWithMake } from './make.js';

/** @type {import('../builder.js').Builder} */
export const makeBuilder = {
  configures: false,
  accept: (folders) => folders,
  // Its commands run in any folder of the project.
  place: path.resolve,
  async build([folder], job, names) {
    if (job.make) return buildWithMake(folder, job, names);
    throw new UserError(
      `${folder}: has no CMakeLists.txt; name its C++ files instead, or say how it is built with --make and --program`,
    );
  },
};
