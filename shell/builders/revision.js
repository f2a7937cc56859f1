// Leads a build to a git revision of the user's sources.

import { existsSync } from 'node:fs';
import path from 'node:path';
import { UserError } from '../../portable/errors.js';
import { Inputs } from '../cache/inputs.js';
import { checkOut } from '../git/checkout.js';
import { resolveRevision } from '../git/history.js';
import { placeFlags } from '../toolchain/flags.js';
import { matchingFiles } from './patterns.js';
import { programFiles } from './programs.js';
import { classifySources, partSources } from './sources.js';

/** @import {Checkout, Revision} from '../git/checkout.js' */
/** @import {SuiteRequest} from './user-suite.js' */

/**
 * Checks a revision, and builds nothing.
 * @param {string} name
 * @param {string[]} sources the first one's repository is meant
 */
export async function findRevision(name, sources) {
  partSources(sources);
  return resolveRevision(name, sources[0]);
}

/**
 * The same request for `buildSuite`, with that revision's sources, include folders and data.
 * @template {SuiteRequest} Request
 * @param {Revision} revision
 * @param {Request} request
 * @param {import('./patterns.js').Patterns} [patterns] that its sources come from
 * @returns {Promise<Request & {checkout: Checkout, inputs: Inputs}>}
 */
export async function atRevision(revision, request, patterns) {
  const { sources, data = [], flags = [], nativeFlags = [], wasmFlags = [], log } = request;
  const checkout = await checkOut(revision, { ...request, data: programFiles(request) });
  const { marker, takesFile } = classifySources(sources, request.make).builder;
  const has = (/** @type {string} */ given) =>
    existsSync(path.join(checkout.locate(given), marker ?? '')) &&
    (takesFile || checkout.locate(given).startsWith(checkout.folder));
  const matching = patterns
    ? matchingFiles({ ...patterns, folder: checkout.locate(patterns.folder) }).filter(existsSync)
    : [];
  const located = [...new Set([...matching, ...sources.filter(has).map(checkout.locate)])];
  if (!located.length) {
    const what = marker ? path.join(sources[0], marker) : sources.join(', ');
    throw new UserError(`${what}: not in revision '${revision.name}'; name a later one`);
  }
  // What is in neither place is left for the build to refuse.
  const isNew = (/** @type {string} */ given) =>
    existsSync(given) && !existsSync(checkout.locate(given));
  for (const given of [...sources, ...data].filter(isNew)) {
    log(`note: ${given} is not in revision '${revision.name}', which is built without it`);
  }
  return {
    ...request,
    sources: located,
    data: data.filter((given) => !isNew(given)),
    flags: placeFlags(flags, checkout.locate),
    nativeFlags: placeFlags(nativeFlags, checkout.locate),
    wasmFlags: placeFlags(wasmFlags, checkout.locate),
    buildFlags: placeFlags(request.buildFlags ?? [], checkout.locate),
    checkout,
    log: (line) => log(line.split(checkout.folder + path.sep).join(`${revision.name}:`)),
    // Those of the request may also hear of a build of the working tree.
    inputs: new Inputs(),
  };
}
