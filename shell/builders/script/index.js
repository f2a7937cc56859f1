import { UserError } from '../../../portable/errors.js';
import { isScript } from '../../toolchain/languages.js';
import { filesBuilder } from '../files/index.js';

/** @type {import('../builder.js').Builder} */
export const scriptBuilder = {
  ...filesBuilder,
  takesFile: isScript,
  // Imported late, since it brings the bundler along.
  build: async (files, job) => (await import('./scripts.js')).buildScripts(files, job),
};

/**
 * Refuses what a script cannot follow, since nothing of it is compiled.
 * @template {import('../user-suite.js').SuiteRequest} Request
 * @param {Request} request
 * @returns {Request}
 */
export function forScripts(request) {
  const {
    sources,
    kinds = ['wasm'],
    flags,
    nativeFlags,
    wasmFlags,
    buildFlags,
    programs,
  } = request;
  const refusal = (/** @type {string} */ cause) => new UserError(`${sources[0]}: ${cause}`);
  if (request.tools?.bare)
    throw refusal('a script does not ship; name the .wasm file that it loads');
  if (!kinds.includes('wasm'))
    throw refusal('a script runs only in an engine; name node, bun or a browser in --targets');
  const [flag] = [flags, nativeFlags, wasmFlags, buildFlags].flatMap((each) => each ?? []);
  if (flag) throw refusal(`nothing is compiled for a script, so ${flag} belongs in --make`);
  if (programs?.length) throw refusal('--program times C and C++ programs, not scripts');
  return { ...request, kinds: ['wasm'], threads: false };
}
