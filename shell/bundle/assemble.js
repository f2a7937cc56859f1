import { constants, existsSync } from 'node:fs';
import { copyFile, mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { UserError } from '../../portable/errors.js';
import { BUNDLE_VERSION, PROBE } from '../../portable/manifest.js';
import { digest, digestFile, digestTree, listFiles } from '../cache/digest.js';
import { cachePath, fillOnce } from '../cache/entries.js';
import { coreDirectory } from '../products/products.js';
import { packageRoot } from '../toolchain/toolchain.js';
import { recordContents } from './file-record.js';

/** @import {Log} from '../cache/entries.js' */
/** @import {Program} from '../trees/program.js' */

/**
 * What a bundle with wasm has beside bench.js: nothing, the tab that the driver opens in a browser,
 * or also all that it takes to run without twintick.
 * @typedef {'none' | 'tab' | 'all'} Pages
 */

/**
 * @typedef {object} Contents
 * @property {Program[]} programs
 * @property {boolean} [builtIn]
 * @property {Pages} pages
 * @property {boolean} [memory64]
 * @property {import('./data.js').Data} [data]
 * @property {Record<string, string>} [env]
 * @property {import('../../portable/types.js').Provenance} [provenance]
 */

/**
 * Puts a bundle together in the cache, unless the same one is there.
 * @param {Contents} contents
 * @param {Log} log
 */
export async function assembleBundle(contents, log) {
  const { programs, pages, data, env = {} } = contents;
  const wasm = programs.some(({ variant, failure }) => variant !== 'native' && !failure);
  const core =
    wasm && pages === 'all' ? await coreDirectory({ log, classic: contents.builtIn }) : undefined;
  const scripts = wasm ? digestTree(packageRoot, ['package.json', 'portable', 'shell', 'web']) : '';
  const key = digest(contents, core, scripts, digestFile(fileURLToPath(import.meta.url)));
  return fillOnce(cachePath('bundles', key), log, async (bundle) => {
    const manifest = {
      bundle_version: BUNDLE_VERSION,
      memory64: contents.memory64 || undefined,
      provenance: contents.provenance,
      suites: await addSuites(bundle, contents),
      data: data && (await addData(bundle, data)),
      env,
    };
    await writeFile(path.join(bundle, 'twintick.json'), `${JSON.stringify(manifest, null, 2)}\n`);
    if (wasm) await addShared(bundle, `bench-${scripts}`, writeBenchScript, log);
    if (wasm && pages !== 'none') await addShared(bundle, `tab-${scripts}`, writeTab, log);
    if (core) await addIndex(bundle, core);
    await recordContents(bundle);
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
 * @param {Contents} contents
 */
async function addSuites(bundle, { programs, builtIn }) {
  /** @type {import('../../portable/manifest.js').BundledSuite[]} */
  const suites = [...new Set(programs.map(({ suite }) => suite))].map((name) => ({ name }));
  for (const suite of suites) {
    for (const program of programs.filter((each) => each.suite === suite.name)) {
      const { variant, folder, failure } = program;
      if (failure) {
        suite.failures = [...(suite.failures ?? []), { variant, message: failure.message }];
        continue;
      }
      if (program.module) suite.modules = [...(suite.modules ?? []), program.module];
      if (program.whole) {
        const builds = { ...suite.program?.builds, ...program.whole.builds };
        suite.program = { ...program.whole, builds };
      }
      if (program.script) suite.script = program.script;
      if (program.probe) await add(program.probe, path.join(bundle, PROBE));
      if (variant === 'native' && program.whole) suite.native = `program_${suite.name}`;
      else if (variant === 'native')
        suite.native = builtIn || suites.length > 1 ? `bench_${suite.name}` : 'bench';
      else suite.wasm = { ...suite.wasm, [variant]: `wasm/${suite.name}.${variant}` };
      for (const file of program.layouts ?? []) {
        const name = `${suite.native}.${path.basename(file)}`;
        suite.layouts = [...(suite.layouts ?? []), name];
        await add(file, path.join(bundle, name));
      }
      for (const file of listFiles(folder, '').filter((name) => !name.startsWith('.'))) {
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
  for (const { path: given, source, file, digest: planned } of files) {
    await add(source, path.join(bundle, file));
    if (digestFile(path.join(bundle, file)) !== planned) {
      throw new UserError(`--data ${given}: it changed during the build; run this again`);
    }
  }
  return { cwd, files: files.map((entry) => ({ path: entry.path, file: entry.file })) };
}

/**
 * Adds files that are the same in every bundle, and so are written once.
 * @param {string} bundle
 * @param {string} key
 * @param {(folder: string) => Promise<void>} write
 * @param {Log} log
 */
async function addShared(bundle, key, write, log) {
  const place = await fillOnce(cachePath('scripts', key), log, async (folder) => {
    await write(folder);
  });
  for (const file of listFiles(place, '').filter((name) => !name.startsWith('.'))) {
    await add(path.join(place, file), path.join(bundle, file));
  }
}

/** @param {string} bundle */
async function writeBenchScript(bundle) {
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
}

/** @param {string} bundle */
async function writeTab(bundle) {
  await mkdir(path.join(bundle, 'wasm'));
  const { writeAgentPage } = await import('../page/write-page.js');
  await writeAgentPage(bundle);
}

/**
 * @param {string} bundle
 * @param {string} core
 */
async function addIndex(bundle, core) {
  for (const file of ['core.js', 'core.wasm'])
    await add(path.join(core, file), path.join(bundle, 'wasm', file));
  const { writeIndex } = await import('../page/write-page.js');
  await writeIndex(bundle);
}
