// Chooses the builder for a user's sources.

import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../../portable/errors.js';
import { isBundle } from '../files.js';
import { cmakeBuilder } from './cmake/index.js';
import { filesBuilder } from './files/index.js';

/** The first that takes a source builds it. */
const BUILDERS = [cmakeBuilder, filesBuilder];

/** @param {string} name */
export function builderOf(name) {
  return BUILDERS.find(({ marker, takesFile }) =>
    marker ? fs.existsSync(path.join(name, marker)) : takesFile?.(name),
  );
}

/**
 * Anything that is neither a folder nor named as a source is taken for results, whose reader can say
 * what it is.
 * @param {string} name
 */
export function subjectOf(name) {
  if (isBundle(name)) return 'bundle';
  const isFolder = fs.existsSync(name) && fs.statSync(name).isDirectory();
  return isFolder || BUILDERS.some(({ takesFile }) => takesFile?.(name)) ? 'sources' : 'results';
}

/**
 * Finds the builder, and refuses what none takes.
 * @param {string[]} sources
 * @returns {{builder: import('./builder.js').Builder, accepted: string[]}}
 */
export function classifySources(sources) {
  if (!sources.length)
    throw new UserError("nothing to build; name C++ files or a CMake project's folder");
  const builder = builderOf(sources[0]);
  for (const source of sources) {
    if (!fs.existsSync(source))
      throw new UserError(`${source}: no such file or folder; check the path`);
    const status = fs.statSync(source);
    if (status.isDirectory()) {
      if (sources.length > 1)
        throw new UserError(`${source}: a project's folder is built alone; name nothing beside it`);
      if (builder?.marker) continue;
      const markers = BUILDERS.flatMap(({ marker }) => marker ?? []).join(' or ');
      throw new UserError(`${source}: has no ${markers}; name its C++ files instead`);
    }
    if (!builder?.takesFile?.(source) || !status.isFile()) {
      throw new UserError(
        `${source}: not a C++ source file; name .cpp, .cc, .cxx or .c files, or a CMake project's folder`,
      );
    }
  }
  const chosen = /** @type {import('./builder.js').Builder} */ (builder);
  return { builder: chosen, accepted: chosen.accept(sources) };
}
