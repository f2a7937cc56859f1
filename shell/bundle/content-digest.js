import { digest } from '../cache/digest.js';
import { readRecord } from './file-record.js';

/**
 * Equal for two bundles that run the same bytes on the same data in this kind of build.
 * @param {import('../files.js').Bundle} bundle
 * @param {'native' | 'wasm'} build
 */
export function contentDigest({ folder, manifest }, build) {
  const data = new Set(manifest.data?.files.map(({ file }) => file));
  // The manifest names the commit, and a source map only tells where the code came from.
  const counts = (/** @type {string} */ file) =>
    data.has(file) ||
    (file.startsWith('wasm/') === (build === 'wasm') && !/^twintick\.json$|\.map$/.test(file));
  const files = Object.entries(readRecord(folder)).filter(([file]) => counts(file));
  const suites = manifest.suites.map(({ name, failures }) => [name, failures]);
  return digest(files, suites, manifest.env);
}
