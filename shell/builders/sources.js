// Chooses the builder for a user's sources.

import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../../portable/errors.js';
import { isBundle } from '../files.js';
import { isScript } from '../toolchain/languages.js';
import { cmakeBuilder } from './cmake/index.js';
import { filesBuilder } from './files/index.js';
import { makeBuilder } from './make/index.js';
import { scriptBuilder } from './script/index.js';

/** The first that takes a source builds it, unless `--make` says how. */
const BUILDERS = [cmakeBuilder, makeBuilder, filesBuilder, scriptBuilder];

/** @param {string} name */
const isFolder = (name) => fs.existsSync(name) && fs.statSync(name).isDirectory();

/**
 * @param {string} name
 * @param {string} [make] the value of that option
 */
export function builderOf(name, make) {
  if (make && isFolder(name)) return makeBuilder;
  return BUILDERS.find(({ marker = '', takesFile }) =>
    takesFile ? takesFile(name) : isFolder(name) && fs.existsSync(path.join(name, marker)),
  );
}

/**
 * Anything that is neither a folder nor named as a source is taken for results, whose reader can say
 * what it is.
 * @param {string} name
 */
export function subjectOf(name) {
  if (isBundle(name)) return 'bundle';
  return builderOf(name) ? 'sources' : 'results';
}

/**
 * Finds the builder, and refuses what none takes.
 * @param {string[]} sources
 * @param {string} [make] the value of that option
 * @returns {{builder: import('./builder.js').Builder, accepted: string[]}}
 */
export function classifySources(sources, make) {
  if (!sources.length)
    throw new UserError("nothing to build; name C++ files or a CMake project's folder");
  const builder = builderOf(sources[0], make);
  for (const source of sources) {
    if (!fs.existsSync(source))
      throw new UserError(`${source}: no such file or folder; check the path`);
    const status = fs.statSync(source);
    if (status.isDirectory()) {
      if (sources.length === 1) continue;
      throw new UserError(`${source}: a project's folder is built alone; name nothing beside it`);
    }
    if (builder && status.isFile() && (builderOf(source) ?? builder) !== builder) {
      throw new UserError(
        `${source}: a bundle holds C++ or JavaScript, not both; twintick run sets them side by side`,
      );
    }
    if (!builder?.takesFile?.(source) || !status.isFile()) {
      throw new UserError(
        `${source}: not a C++ source file; name .cpp, .cc, .cxx or .c files, an .mjs file, or a CMake project's folder`,
      );
    }
  }
  const chosen = /** @type {import('./builder.js').Builder} */ (builder);
  if (make && chosen === filesBuilder)
    throw new UserError(`--make builds a project; name its folder in place of ${sources[0]}`);
  return { builder: chosen, accepted: chosen.accept(sources) };
}

/**
 * Refuses what no builder takes. Scripts may stand beside C++, and are built apart from it.
 * @param {string[]} sources
 */
export function partSources(sources) {
  const [scripts, others] = [sources.filter(isScript), sources.filter((name) => !isScript(name))];
  if (scripts.length) classifySources(scripts);
  if (others.length || !scripts.length) classifySources(others);
  return { scripts, others };
}
