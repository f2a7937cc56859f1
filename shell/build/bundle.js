import { constants, existsSync, readdirSync } from 'node:fs';
import { copyFile, mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { UserError } from '../../portable/errors.js';
import { cachePath, fillOnce, prune } from '../setup/cache.js';
import { digest, digestFile, digestTree } from '../setup/digest.js';
import { recordContents } from './deliver.js';
import { packageRoot } from './toolchain.js';

/**
 * One suite built for one variant, in a folder that never changes.
 * @typedef {{suite: string, variant: import('./toolchain.js').Variant, folder: string}} Program
 */

/**
 * @typedef {object} Contents
 * @property {Program[]} programs
 * @property {boolean} [builtIn]
 * @property {string} [core] absent from a bundle without wasm
 * @property {import('./data.js').Data} [data]
 * @property {Record<string, string>} [env]
 */

/**
 * Puts a bundle together in the cache, unless the same one is there.
 * @param {Contents} contents
 * @param {import('../setup/cache.js').Log} log
 */
export function assembleBundle(contents, log) {
  const scripts = digestTree(packageRoot, ['package.json', 'portable', 'shell', 'web']);
  return fillOnce(cachePath('bundles', digest(contents, scripts)), log, async (bundle) => {
    const { programs, core, data, env = {} } = contents;
    const manifest = {
      bundle_version: 1,
      built_in: contents.builtIn,
      suites: await addSuites(bundle, programs),
      data: data && (await addData(bundle, data)),
      env,
    };
    await writeFile(path.join(bundle, 'twintick.json'), `${JSON.stringify(manifest, null, 2)}\n`);
    if (core) await addScripts(bundle, core);
    await recordContents(bundle);
    await prune('bundles', 20);
  });
}

/**
 * @param {string} from
 * @param {string} to
 */
async function add(from, to) {
  if (existsSync(to) && digestFile(from) !== digestFile(to)) {
    throw new UserError(
      `${path.basename(to)}: two different files of a bundle have this name; rename one`,
    );
  }
  await mkdir(path.dirname(to), { recursive: true });
  await copyFile(from, to, constants.COPYFILE_FICLONE);
}

/**
 * @param {string} bundle
 * @param {Program[]} programs
 */
async function addSuites(bundle, programs) {
  /** @type {{name: string, native?: string, wasm?: Record<string, string>}[]} */
  const suites = [...new Set(programs.map(({ suite }) => suite))].map((name) => ({ name }));
  for (const suite of suites) {
    for (const { variant, folder } of programs.filter((program) => program.suite === suite.name)) {
      if (variant === 'native') suite.native = suites.length > 1 ? `bench_${suite.name}` : 'bench';
      else suite.wasm = { ...suite.wasm, [variant]: `wasm/${suite.name}.${variant}` };
      for (const file of readdirSync(folder).filter((name) => !name.startsWith('.'))) {
        const name = file === 'program' && suite.native ? suite.native : file;
        await add(
          path.join(folder, file),
          path.join(bundle, variant === 'native' ? '' : 'wasm', name),
        );
      }
    }
  }
  return suites;
}

/**
 * @param {string} bundle
 * @param {import('./data.js').Data} data
 */
async function addData(bundle, { cwd, files }) {
  await mkdir(path.join(bundle, cwd), { recursive: true });
  for (const { source, file } of files) await add(source, path.join(bundle, file));
  return { cwd, files: files.map((entry) => ({ path: entry.path, file: entry.file })) };
}

/**
 * @param {string} bundle
 * @param {string} core
 */
async function addScripts(bundle, core) {
  for (const file of ['core.js', 'core.wasm'])
    await add(path.join(core, file), path.join(bundle, 'wasm', file));
  // Without this, a "type": "module" in a folder above would apply to the bundle's scripts.
  await writeFile(path.join(bundle, 'package.json'), '{"type":"commonjs"}\n');

  // Imported late, since a run that finds its bundle in the cache has no use for them.
  const { build } = await import('esbuild');
  await build({
    absWorkingDir: packageRoot,
    entryPoints: ['shell/bench.js'],
    outfile: path.join(bundle, 'bench.js'),
    bundle: true,
    platform: 'node',
    format: 'cjs',
    target: 'node20',
    define: { 'import.meta.url': 'scriptUrl' },
    banner: {
      js: `'use strict';\nconst scriptUrl = require('node:url').pathToFileURL(__filename).href;`,
    },
  });
  const { writePage } = await import('../page/write-page.js');
  await writePage(bundle);
}
