import fs from 'node:fs';
import path from 'node:path';
import pLimit from 'p-limit';
import { withLock } from '../cache/entries.js';
import { InputStates, statusOf } from '../cache/input-states.js';
import { run, ToolError } from '../toolchain/run.js';
import { askFileApi, readReply } from './file-api.js';
import { settingOf } from './reading.js';

/**
 * A build tree and how it is configured. `copy` has its sources, if they are a project's.
 * @typedef {import('./ninja.js').NinjaTree &
 *   {source: string, options: string[], copy?: {folder: string, startAfresh: () => void}}} Tree
 */

/**
 * @typedef {object} DeclaredSuite
 * @property {string} name
 * @property {string} target
 * @property {string} file what its link makes
 * @property {string} flagsFile has the flags that its reports show
 * @property {string[]} variants the wasm variants that it is limited to, if any
 */

// A second tree keeps the cores busy while the first waits for a link.
const atMostTwo = pLimit(2);
const RECORD = 'twintick-configured.json';
const ABOUT_OUR_OPTIONS = /^(The \S+ option is deprecated|Not searching for unused).*\n/gm;
const CMAKE_FILE = /(^|\/)CMakeLists\.txt$|\.cmake$/;

/**
 * Configures the tree and keeps it for `work` alone.
 * @template T
 * @param {Tree} tree
 * @param {import('../cache/entries.js').Log} log
 * @param {() => Promise<T>} work
 */
export function withTree(tree, log, work) {
  return withLock(tree.folder, log, () =>
    atMostTwo(async () => {
      await configure(tree);
      return work();
    }),
  );
}

/**
 * @param {Tree} tree
 * @returns {import('../cache/input-states.js').Reading} what configuring has read, CMake's own files aside
 */
function configureReading({ source, folder }) {
  /** @type {{inputs: {path: string, isCMake?: boolean, isGenerated?: boolean}[]}} */
  const { inputs } = readReply(folder, 'cmakeFiles-');
  const own = inputs.filter(({ isCMake, isGenerated }) => !isCMake && !isGenerated);
  return { files: own.map((input) => path.resolve(source, input.path)), folders: [], names: [] };
}

/**
 * The values of the environment's variables that CMake files name.
 * @param {import('../cache/input-states.js').Reading} reading
 * @param {NodeJS.ProcessEnv} env
 */
function variablesIn({ files }, env) {
  const texts = files.filter((file) => CMAKE_FILE.test(file) && statusOf(file)?.isFile());
  return texts.flatMap((file) =>
    [...fs.readFileSync(file, 'utf8').matchAll(/\bENV\{(\w+)\}/g)].map(([, name]) => env[name]),
  );
}

/**
 * @param {string} record
 * @param {(reading: import('../cache/input-states.js').Reading) => unknown} setting
 */
function isAsRecorded(record, setting) {
  try {
    const { reading, state } = JSON.parse(fs.readFileSync(record, 'utf8'));
    return Boolean(state) && state === new InputStates().stateOf(reading, setting(reading));
  } catch {
    return false;
  }
}

/**
 * CMake runs every time, since a glob may find new files. Its cache would keep an option's old
 * default, an old compiler or the mistakes of an interrupted run, so that goes with any change.
 * So do the files that a project has generated, which it may no longer want.
 * @param {Tree} tree
 */
async function configure(tree) {
  const { toolchain, source, folder, options, inputs, copy, originalOf = String } = tree;
  const command = [toolchain.cmake, '-S', source, '-B', folder, ...toolchain.configure, ...options];
  /** @type {Parameters<typeof isAsRecorded>[1]} */
  const setting = (reading) => [settingOf(toolchain), command, variablesIn(reading, toolchain.env)];
  const record = path.join(folder, RECORD);
  const startedMs = Date.now();
  const outdated = [RECORD, 'twintick-suites'];
  if (!isAsRecorded(record, setting)) {
    outdated.push('CMakeCache.txt');
    copy?.startAfresh();
  }
  for (const name of outdated) fs.rmSync(path.join(folder, name), { recursive: true, force: true });
  askFileApi(folder);
  // Why a download has failed is only a notice.
  const quiet = ['--log-level=NOTICE', '--no-warn-unused-cli', '-Wno-dev', '-Wno-deprecated'];
  try {
    await run('', [...command, ...quiet], { env: toolchain.env });
  } catch (error) {
    if (!(error instanceof ToolError)) throw error;
    inputs?.add({ files: cmakeFilesIn(source), folders: [source] });
    const { output, signal } = error;
    const failure = `${originalOf(source)}: CMake cannot configure it for ${toolchain.label}`;
    throw new ToolError(failure, originalOf(output.replace(ABOUT_OUR_OPTIONS, '')), signal);
  }
  const reading = configureReading(tree);
  inputs?.add(reading);
  const build = { startedMs, folder: copy?.folder ?? folder };
  const state = new InputStates().settledStateOf(reading, setting(reading), build);
  fs.writeFileSync(record, JSON.stringify({ reading, state }));
}

/**
 * The files that a run of CMake may read.
 * @param {string} folder
 * @returns {string[]}
 */
export function cmakeFilesIn(folder) {
  const isOpen = (/** @type {string} */ name) => !/^(\.|node_modules$)/.test(name);
  try {
    return fs.readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const file = path.join(folder, entry.name);
      if (entry.isDirectory()) return isOpen(entry.name) ? cmakeFilesIn(file) : [];
      return CMAKE_FILE.test(entry.name) && statusOf(file)?.isFile() ? [file] : [];
    });
  } catch {
    return [];
  }
}

/**
 * The suites that a configured tree builds in its variant, as twintick_record_suite recorded them.
 * @param {Tree} tree
 * @returns {DeclaredSuite[]}
 */
export function declaredSuites({ toolchain, folder }) {
  const records = path.join(folder, 'twintick-suites');
  if (!fs.existsSync(records)) return [];
  // The one folder in here is named after the build type, which a project may have changed.
  const [config] = fs.readdirSync(records);
  return fs
    .readdirSync(path.join(records, config))
    .sort()
    .map((name) => {
      const text = fs.readFileSync(path.join(records, config, name), 'utf8');
      const [target, file, flagsFile, list] = text.split('\n');
      return { name, target, file, flagsFile, variants: list ? list.split(';') : [] };
    })
    .filter(
      ({ variants }) =>
        toolchain.variant === 'native' || !variants.length || variants.includes(toolchain.variant),
    );
}
