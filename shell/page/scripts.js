// The page's sources, bundled.

import { fileURLToPath } from 'node:url';

/** The oldest browsers that have all that the modules need: SIMD and wasm exceptions. */
const BROWSERS = ['chrome100', 'firefox113', 'safari16.4'];

/**
 * @param {string} entry a path below web/
 * @param {Record<string, string>} [define]
 */
export async function bundled(entry, define) {
  // Imported late: most commands write no page.
  const { build } = await import('esbuild');
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL(`../../web/${entry}`, import.meta.url))],
    bundle: true,
    minify: true,
    format: 'iife',
    target: BROWSERS,
    write: false,
    define,
  });
  return outputFiles[0].text;
}

/**
 * A script of web/ with all that it imports, fit to stand inside a script element.
 * @param {string} entry a path below web/
 */
export async function pageScript(entry) {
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
