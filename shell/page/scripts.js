import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

/**
 * @param {string} entry a path below web/
 * @param {Record<string, string>} [define]
 */
async function bundled(entry, define) {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL(`../../web/${entry}`, import.meta.url))],
    bundle: true,
    minify: true,
    format: 'iife',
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
  const worker = JSON.stringify(await bundled('agent/worker.js'));
  return bundled(entry, { TWINTICK_WORKER_SOURCE: worker });
}
