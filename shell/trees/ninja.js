// Runs Ninja so that contents, not modification times, decide what is stale. Ninja repeats any step
// that its log lacks, so the log is cut down to the steps whose inputs are as they were.

import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { join } from 'shlex';
import { UserError } from '../../portable/errors.js';
import { digest, digestFile } from '../cache/digest.js';
import { entriesOf, remove } from '../cache/folder-copy.js';
import { knowledgeOf, recall, signatureOf, statusOf, InputStates } from '../cache/input-states.js';
import { run, ToolError } from '../toolchain/run.js';
import { linkerFolders, readingOf, settingOf } from './reading.js';

/** @import {Log} from '../cache/entries.js' */
/** @import {Reading} from '../cache/input-states.js' */

/**
 * @typedef {object} NinjaTree
 * @property {import('../toolchain/toolchain.js').Toolchain} toolchain
 * @property {string} folder holds build.ninja and Ninja's logs
 * @property {string} [cwd] where the commands run, if not in `folder`
 * @property {Pick<import('../cache/inputs.js').Inputs, 'add' | 'distrust'>} [inputs] is told what the build reads
 * @property {(text: string) => string} [originalOf] for messages, if the sources are copies
 */

/**
 * @typedef {object} Narration Each function is given the outputs that are up to date.
 * @property {(built: Set<string>) => void} [announce] called unless there is nothing to do
 * @property {(built: Set<string>) => string} failure what to say above the compiler's messages
 * @property {boolean} [keepGoing] after a step has failed
 */

/**
 * A step that has run, by its output.
 * @typedef {Map<string, {reading: Reading, state?: string, written: string}>} Steps
 */

const RECORD = 'twintick-steps.json';
/** Stands for an input that is unknown, so that its step never counts as up to date. */
const NO_FILE = '/dev/null/unknown';
const PROGRESS_INTERVAL_MS = 15_000;

/**
 * A command's words as the value of a variable in build.ninja.
 * @param {string[]} words
 */
export function ninjaLine(words) {
  const broken = words.find((word) => /[\r\n]/.test(word));
  if (broken) {
    throw new UserError(`${JSON.stringify(broken)}: a path or flag cannot hold a line break`);
  }
  return join(words).replaceAll('$', '$$$$');
}

/**
 * Leaves the file alone if it has this text, or Ninja would take it for changed.
 * @param {string} file
 * @param {string} text
 */
export function updateFile(file, text) {
  if (!fs.existsSync(file) || fs.readFileSync(file, 'utf8') !== text) fs.writeFileSync(file, text);
}

/** @param {NinjaTree} tree */
const cwdOf = ({ folder, cwd }) => cwd ?? folder;

/**
 * @param {NinjaTree} tree
 * @param {string[]} args
 * @param {(text: string) => void} [onOutput]
 */
function ninja(tree, args, onOutput) {
  const { toolchain, folder, cwd } = tree;
  // CMake's own rule for the file knows it by its relative name.
  const manifest = cwd ? ['-f', path.join(folder, 'build.ninja')] : [];
  const env = {
    ...toolchain.env,
    NINJA_STATUS: '[%f/%t] ',
    // In its direct mode ccache overlooks a new header that shadows another.
    ...(tree.inputs && { CCACHE_NODIRECT: '1' }),
  };
  const command = [toolchain.ninja, ...manifest, ...args];
  return run(`${folder}: Ninja failed`, command, { cwd: cwdOf(tree), env, onOutput });
}

/**
 * Changes if anything else writes the output, such as a compiler left over from a killed run.
 * @param {NinjaTree} tree
 * @param {string} output
 * @returns {string} empty if it is not there
 */
function writtenSignature(tree, output) {
  const [main, module] = [output, output.replace(/\.c?js$/, '.wasm')].map((file) =>
    signatureOf(statusOf(path.resolve(cwdOf(tree), file))),
  );
  return main && `${main} ${module}`;
}

/** @param {NinjaTree} tree */
function readLog({ folder }) {
  const file = path.join(folder, '.ninja_log');
  const lines = fs.existsSync(file) ? fs.readFileSync(file, 'utf8').split('\n').slice(0, -1) : [];
  return { file, lines: lines.map((text) => ({ text, output: text.split('\t')[3] })) };
}

/**
 * @param {Pick<NinjaTree, 'folder'>} tree
 * @returns {{steps: Steps, finished?: string}} `finished` names the last build, if it ended well
 */
function readRecord({ folder }) {
  try {
    const { steps, finished, known } = JSON.parse(
      fs.readFileSync(path.join(folder, RECORD), 'utf8'),
    );
    recall(known);
    return { steps: new Map(steps), finished };
  } catch {
    return { steps: new Map() };
  }
}

/**
 * @param {NinjaTree} tree
 * @param {Steps} steps
 * @param {string} [finished]
 */
function writeRecord({ folder }, steps, finished) {
  const known = knowledgeOf(new Set([...steps.values()].flatMap(({ reading }) => reading.files)));
  fs.writeFileSync(
    path.join(folder, RECORD),
    JSON.stringify({ steps: [...steps], finished, known }),
  );
}

/**
 * Takes the steps that are stale, or that nothing vouches for, out of `steps` and of Ninja's log.
 * @param {NinjaTree} tree
 * @param {Steps} steps
 * @returns {boolean} whether there were any
 */
function forgetStale(tree, steps) {
  const states = new InputStates();
  const setting = settingOf(tree.toolchain);
  const known = steps.size;
  for (const [output, { reading, state, written }] of steps) {
    const intact = written && written === writtenSignature(tree, output);
    if (!intact || !state || state !== states.stateOf(reading, setting)) steps.delete(output);
  }
  const { file, lines } = readLog(tree);
  const kept = lines.filter(({ output }) => output === undefined || steps.has(output));
  if (kept.length < lines.length)
    fs.writeFileSync(file, kept.map(({ text }) => `${text}\n`).join(''));
  return steps.size < known || kept.length < lines.length;
}

/**
 * Empties a tree but for its object files, whose inputs are known and are checked.
 * @param {string} folder
 * @param {RegExp} spared further paths to keep
 */
export function clearTree(folder, spared) {
  const objects = [...readRecord({ folder }).steps.keys()].filter((name) => name.endsWith('.o'));
  const kept = new Set([RECORD, '.ninja_log', '.ninja_deps', ...objects]);
  /** @type {(below: string) => boolean} whether nothing is left there */
  const clear = (below) => {
    for (const entry of entriesOf(path.join(folder, below))) {
      const name = path.join(below, entry.name);
      if (kept.has(name) || spared.test(name)) continue;
      const isEmptied = !entry.isDirectory() || clear(name);
      if (isEmptied) remove(path.join(folder, name));
    }
    return entriesOf(path.join(folder, below)).length === 0;
  };
  clear('');
}

/**
 * Reads what `ninja -t deps` and `-t query` print: a line for each output, and indented ones below it.
 * @param {string} text
 * @param {RegExp} heading its first group is the output
 */
function sectionsOf(text, heading) {
  const sections = text.split(/^(?=\S)/m).map((section) => section.split('\n'));
  return new Map(sections.map(([first, ...lines]) => [heading.exec(first)?.[1], { first, lines }]));
}

/**
 * @param {NinjaTree} tree
 * @returns {Promise<{output: string, command: string}[]>}
 */
export async function allSteps(tree) {
  return JSON.parse((await ninja(tree, ['-t', 'compdb', '-x'])).stdout);
}

/**
 * The files behind the names that Ninja has from a depfile. It cuts a path apart at `;`, `'`, `&` and
 * the like, so such pieces are looked for among all that the step's sources may include.
 * @param {string[]} names
 * @param {(name: string) => string} absolute
 * @param {Reading} reading
 * @param {InputStates} states
 */
function filesNamed(names, absolute, reading, states) {
  const pieces = names.filter((name) => !statusOf(absolute(name))?.isFile());
  const files = names.filter((name) => !pieces.includes(name)).map(absolute);
  if (!pieces.length) return files;
  const possible = states.withIncludes({ ...reading, files: [...reading.files, ...files] }).files;
  const isPart = (/** @type {string} */ piece) =>
    possible.some((file) => file.includes(piece.replace(/^(\.\.\/)+/, '')));
  return pieces.every(isPart) ? possible : [...possible, NO_FILE];
}

/**
 * Asks Ninja what the steps read.
 * @param {NinjaTree} tree
 * @param {string[]} outputs
 * @param {Set<string>} made all outputs, whose changes Ninja follows by itself
 * @param {InputStates} states
 */
async function readingsOf(tree, outputs, made, states) {
  const commands = new Map((await allSteps(tree)).map(({ output, command }) => [output, command]));
  const ask = async (/** @type {string} */ tool) =>
    (await ninja(tree, ['-t', tool, ...outputs])).stdout;
  const declared = sectionsOf(await ask('query'), /^(.*):$/);
  const included = sectionsOf(await ask('deps'), /^(.*): #deps /);
  const absolute = (/** @type {string} */ file) => path.resolve(cwdOf(tree), file);
  const ownFiles = new Set([...made].map(absolute));
  /** @type {string[] | undefined} */
  let ownFolders;

  const readings = [];
  for (const output of outputs) {
    const reading = readingOf(commands.get(output) ?? '', cwdOf(tree), tree.toolchain.env);
    if (reading.names.length > 0) {
      reading.folders.push(...(ownFolders ??= await linkerFolders(tree.toolchain)));
      reading.files.push(...states.find(reading.names, new Set(reading.folders)));
    }
    const { lines = [] } = declared.get(output) ?? {};
    // An input that is no file is the name of a group of steps. One after || only sets an order.
    const inputs = lines
      .slice(1, lines.indexOf('  outputs:'))
      .filter((line) => !line.startsWith('    || '))
      .map((line) => absolute(line.replace(/^ {4}(\| )?/, '')))
      .filter((file) => statusOf(file)?.isFile());
    const headers = included.get(output);
    const names = (headers?.lines ?? []).filter(Boolean).map((line) => line.slice(4));
    reading.files.push(...inputs);
    const read = filesNamed(names, absolute, reading, states);
    reading.files = [...new Set([...reading.files, ...read])].filter((file) => !ownFiles.has(file));
    readings.push({ output, reading, overwritten: headers?.first.endsWith('(STALE)') });
  }
  return readings;
}

/**
 * Adds the steps that have just run to `steps`.
 * @param {NinjaTree} tree
 * @param {Steps} steps
 * @param {number} startedMs
 * @returns {Promise<Set<string>>} the outputs that are built
 */
async function recordSteps(tree, steps, startedMs) {
  const logged = new Set(readLog(tree).lines.flatMap(({ output }) => output ?? []));
  const written = new Map([...logged].map((output) => [output, writtenSignature(tree, output)]));
  const ran = [...logged].filter((output) => steps.get(output)?.written !== written.get(output));
  if (ran.length === 0) return logged;
  const states = new InputStates();
  const build = { startedMs, folder: tree.folder };
  for (const { output, reading, overwritten } of await readingsOf(tree, ran, logged, states)) {
    const state = states.settledStateOf(reading, settingOf(tree.toolchain), build);
    steps.set(output, { reading, state, written: overwritten ? '' : (written.get(output) ?? '') });
    if (overwritten) tree.inputs?.distrust();
  }
  return logged;
}

/**
 * Saving any file that a failed step may have read can mend it.
 * @param {NinjaTree} tree
 * @param {Set<string>} built
 */
async function noteUnbuilt(tree, built) {
  const states = new InputStates();
  for (const { output, command } of await allSteps(tree)) {
    if (built.has(output)) continue;
    const reading = readingOf(command, cwdOf(tree), tree.toolchain.env);
    reading.files.push(...states.find(reading.names, new Set(reading.folders)));
    tree.inputs?.add(states.withIncludes(reading));
  }
}

/**
 * Leaves out Ninja's and Emscripten's progress, and the long command that Ninja repeats for a
 * failed step.
 * @param {string} output
 */
function diagnostics(output) {
  const noise =
    /^(FAILED: .*\n.*|\[\d+\/\d+\].*|ninja: (no work|build stopped).*|(cache|system_libs):(INFO|WARNING):.*)$\n?/gm;
  return output.replace(noise, '').trimEnd();
}

/**
 * @param {string} label
 * @param {Log} log
 */
function progressReporter(label, log) {
  let reported = Date.now();
  return (/** @type {string} */ text) => {
    const step = /^\[(\d+\/\d+)\]/m.exec(text)?.[1];
    if (!step || Date.now() - reported < PROGRESS_INTERVAL_MS) return;
    reported = Date.now();
    log(`  ${label}: ${step}`);
  };
}

/**
 * Makes the targets what a clean build of today's files would make them. The caller holds the
 * tree's lock.
 * @param {NinjaTree} tree
 * @param {string[]} targets
 * @param {Narration} narration
 * @param {Log} log gets the compilers' warnings
 */
export async function buildTargets(tree, targets, { announce, failure, keepGoing }, log) {
  const startedMs = Date.now();
  const { steps, finished } = readRecord(tree);
  const job = digest(digestFile(path.join(tree.folder, 'build.ninja')), targets);
  const noteInputs = () => steps.forEach(({ reading }) => tree.inputs?.add(reading));
  if (!forgetStale(tree, steps) && finished === job) return noteInputs();

  writeRecord(tree, steps);
  announce?.(new Set(steps.keys()));
  const jobs = process.env.CMAKE_BUILD_PARALLEL_LEVEL || String(os.availableParallelism());
  const args = ['-j', jobs, '-k', keepGoing ? '0' : '1', ...targets];
  const result = await ninja(tree, args, progressReporter(tree.toolchain.label, log)).catch(
    (error) => (error instanceof ToolError && !error.signal ? error : Promise.reject(error)),
  );
  const built = await recordSteps(tree, steps, startedMs);
  writeRecord(tree, steps, result instanceof ToolError ? undefined : job);
  noteInputs();
  const messages = diagnostics(tree.originalOf?.(result.output) ?? result.output);
  if (result instanceof ToolError) {
    if (tree.inputs) await noteUnbuilt(tree, built);
    throw new ToolError(failure(built), messages, null);
  }
  if (messages) messages.split('\n').forEach((line) => log(line));
}
