// The page's sources, bundled.

import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { UserError } from '../../portable/errors.js';
import { digest, digestTree } from '../cache/digest.js';
import { cachePath, fillOnce } from '../cache/entries.js';
import { log } from '../terminal/text.js';
import { packageRoot } from '../toolchain/toolchain.js';

/** The oldest browsers that have all that the modules need: SIMD and wasm exceptions. */
const BROWSERS = ['chrome100', 'firefox113', 'safari16.4'];
const SOURCES = ['web', 'portable', 'shell/page/scripts.js', 'package.json', 'package-lock.json'];

/**
 * @param {string} entry a path below web/
 * @param {Record<string, string>} [define]
 */
async function bundled(entry, define) {
  // Imported late: most commands write no page.
  const { build } = await import('esbuild');
  const { outputFiles } = await build({
    entryPoints: [path.join(packageRoot, 'web', entry)],
    bundle: true,
    minify: true,
    format: 'iife',
    target: BROWSERS,
    write: false,
    define,
  });
  return outputFiles[0].text;
}

/** @param {string} entry */
async function withWorkers(entry) {
  const [worker, reporter] = await Promise.all([
    bundled('agent/worker.js'),
    bundled('page/report-worker.js'),
  ]);
  const script = await bundled(entry, {
    TWINTICK_WORKER_SOURCE: JSON.stringify(worker),
    TWINTICK_REPORT_WORKER_SOURCE: JSON.stringify(reporter),
  });
  // esbuild escapes the end tag, but after an opened comment a parser can overlook the real one.
  return script.replaceAll('<!--', '\\x3C!--');
}

/**
 * Scripts and style sheets of web/ with all that they import, each fit to stand inside an element.
 * @param {string[]} entries paths below web/
 * @returns {Promise<string[]>}
 */
export async function pageSources(...entries) {
  const make = () =>
    Promise.all(entries.map((entry) => (entry.endsWith('.css') ? bundled : withWorkers)(entry)));
  const folder = cachePath('products', `page-${digest(entries, digestTree(packageRoot, SOURCES))}`);
  const file = path.join(folder, 'sources.json');
  try {
    await fillOnce(folder, log, async () => writeFile(file, JSON.stringify(await make())));
  } catch (error) {
    // A report needs no cache that can be written.
    if (error instanceof UserError) return make();
    throw error;
  }
  return JSON.parse(await readFile(file, 'utf8'));
}
