import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { copyFile, mkdir, rm, symlink, writeFile } from 'node:fs/promises';
import os from 'node:os';
import path from 'node:path';
import pLimit from 'p-limit';
import { withLock } from '../setup/cache.js';
import { digest } from '../setup/digest.js';
import { run, ToolError } from '../setup/run.js';
import { packageRoot } from './toolchain.js';

/**
 * A build tree and how it is configured.
 * @typedef {object} Tree
 * @property {import('./toolchain.js').Toolchain} toolchain
 * @property {string} source
 * @property {string} folder
 * @property {string[]} [options]
 */

// A second tree keeps the cores busy while the first waits for a link.
const atMostTwo = pLimit(2);
const PROGRESS_INTERVAL_MS = 15_000;

/**
 * Configures the tree and keeps it for `work` alone.
 * @template T
 * @param {Tree} tree
 * @param {import('../setup/cache.js').Log} log
 * @param {() => Promise<T>} work
 */
export function withTree(tree, log, work) {
  return atMostTwo(() =>
    withLock(tree.folder, log, async () => {
      await configure(tree);
      return work();
    }),
  );
}

/** @param {Tree} tree */
async function configure({ toolchain, source, folder, options = [] }) {
  const command = [toolchain.cmake, '-S', source, '-B', folder, ...toolchain.configure, ...options];
  // CMake cannot change a tree's compiler, and keeps the mistakes of an interrupted first run.
  const stamp = path.join(folder, `configured-${digest(toolchain.id, command)}`);
  if (!existsSync(stamp)) await rm(folder, { recursive: true, force: true });
  await rm(path.join(folder, 'twintick-suites'), { recursive: true, force: true });
  await mkdir(path.join(folder, '.cmake/api/v1/query'), { recursive: true });
  await writeFile(path.join(folder, '.cmake/api/v1/query/codemodel-v2'), '');
  const failure = `${source}: CMake cannot configure it for ${toolchain.label}`;
  await run(failure, [...command, '--log-level=WARNING'], {
    env: toolchain.env,
  });
  await writeFile(stamp, '');
}

/**
 * @param {Tree} tree
 * @param {string[]} targets
 * @param {import('../setup/cache.js').Log} log
 * @returns {Promise<string>} the compilers' warnings
 */
export async function buildTargets({ toolchain, source, folder }, targets, log) {
  const jobs = process.env.CMAKE_BUILD_PARALLEL_LEVEL || String(os.availableParallelism());
  const command = [toolchain.cmake, '--build', folder, '--parallel', jobs, '--target', ...targets];
  let reported = Date.now();
  const onOutput = (/** @type {string} */ text) => {
    const step = /^\[(\d+\/\d+| *\d+%)\]/m.exec(text)?.[1];
    if (!step || Date.now() - reported < PROGRESS_INTERVAL_MS) return;
    reported = Date.now();
    log(`  ${toolchain.label}: ${step.trim()}`);
  };
  try {
    const failure = `${source}: does not build for ${toolchain.label}`;
    return diagnostics((await run(failure, command, { env: toolchain.env, onOutput })).output);
  } catch (error) {
    if (error instanceof ToolError) error.message = diagnostics(error.message);
    throw error;
  }
}

/**
 * Leaves out progress lines, and the long command that Ninja repeats for a failed step.
 * @param {string} output
 */
function diagnostics(output) {
  const noise = /^(FAILED: .*\n.*|\[(\d+\/\d+| *\d+%)\].*|ninja: (no work|build stopped).*)$\n?/gm;
  return output.replace(noise, '').trimEnd();
}

/**
 * The suites that a configured tree builds in its variant, as twintick_add_suite recorded them.
 * @param {Tree} tree
 */
export function declaredSuites({ toolchain, folder }) {
  const records = path.join(folder, 'twintick-suites');
  if (!existsSync(records)) return [];
  // The one folder in here is named after the build type, which a project may have changed.
  const [config] = readdirSync(records);
  return readdirSync(path.join(records, config))
    .sort()
    .map((name) => {
      const [file, list] = readFileSync(path.join(records, config, name), 'utf8').split('\n');
      return { name, target: `bench_${name}`, file, variants: list ? list.split(';') : [] };
    })
    .filter(
      ({ variants }) =>
        toolchain.variant === 'native' || !variants.length || variants.includes(toolchain.variant),
    );
}

/**
 * Copies what a link made: a module's two files, or a native program and its shared libraries.
 * @param {import('./toolchain.js').Toolchain} toolchain
 * @param {string} file
 * @param {string} destination
 * @param {string[]} [libraryFolders]
 */
export async function copyProgram(toolchain, file, destination, libraryFolders = []) {
  await mkdir(destination, { recursive: true });
  if (toolchain.variant === 'native')
    return copyNative(toolchain, file, destination, libraryFolders);
  for (const part of [file, file.replace(/\.js$/, '.wasm')]) {
    await copyFile(part, path.join(destination, path.basename(part)));
  }
}

/**
 * @param {import('./toolchain.js').Toolchain} toolchain
 * @param {string} file
 * @param {string} destination
 * @param {string[]} libraryFolders
 */
async function copyNative({ cmake, env }, file, destination, libraryFolders) {
  const inherited = [env.LD_LIBRARY_PATH, env.LIBRARY_PATH].flatMap(
    (list) => list?.split(':') ?? [],
  );
  const folders = [...libraryFolders, ...inherited.filter(Boolean)];
  // A CMake list cannot hold every path, so it gets links to the folders.
  const links = folders.map((_, index) => path.join(destination, `.search-${index}`));
  await Promise.all(links.map((link, index) => symlink(path.resolve(folders[index]), link)));
  const settings = [
    `-DPROGRAM=${file}`,
    `-DDESTINATION=${destination}`,
    `-DSEARCH=${links.join(';')}`,
  ];
  const script = path.join(packageRoot, 'cmake/copy_program.cmake');
  await run(
    'cannot put the native program and its libraries in a bundle',
    [cmake, ...settings, '-P', script],
    { env },
  );
  await Promise.all(links.map((link) => rm(link)));
}
