import { realpathSync } from 'node:fs';
import path from 'node:path';
import { languageOf } from '../../toolchain/languages.js';
import { buildFiles } from './files.js';
import { shipFiles } from './shipped.js';

/** @type {import('../builder.js').Builder} */
export const filesBuilder = {
  takesFile: (name) => Boolean(languageOf(name)),
  configures: false,
  accept: (files) => [...new Map(files.map((file) => [realpathSync(file), file])).values()],
  // Its commands run in our own working folder.
  place: path.normalize,
  build: (sources, job) => (job.toolchain.tools.bare ? shipFiles : buildFiles)(sources, job),
};
