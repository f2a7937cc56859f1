import { digest, digestTree } from '../cache/digest.js';
import { readRecord } from './file-record.js';

/**
 * Equal for two bundles that run the same bytes on the same data in this kind of build.
 * @param {import('../files.js').Bundle} bundle
 * @param {'native' | 'wasm'} build
 * @param {string[]} inputs what it is known to read, as paths in the working tree
 */
export function contentDigest({ folder, manifest, locate, copies }, build, inputs) {
  const data = new Set(manifest.data?.files.map(({ file }) => file));
  // The manifest names the commit, and a source map only tells where the code came from.
  const counts = (/** @type {string} */ file) =>
    data.has(file) ||
    (file.startsWith('wasm/') === (build === 'wasm') && !/^twintick\.json$|\.map$/.test(file));
  const files = Object.entries(readRecord(folder)).filter(([file]) => counts(file));
  const suites = manifest.suites.map(({ name, failures }) => [name, failures]);
  // A project works in a copy of its revision, so its inputs need not be in the bundle.
  const inCopy = locate && copies?.size ? inputs.map(locate) : [];
  return digest(files, suites, manifest.env, ...inCopy.map((input) => digestTree(input, [''])));
}
