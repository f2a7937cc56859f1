// Runs Ninja so that contents, not modification times, decide what is stale. Ninja makes any output that
// is missing, so each one is removed whose step would no longer read what it has read.

import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { digest, digestFile } from '../cache/digest.js';
import { cachePath } from '../cache/entries.js';
import { entriesOf, remove } from '../cache/folder-copy.js';
import { knowledgeOf, recall, signatureOf, statusOf, InputStates } from '../cache/input-states.js';
import { run, ToolError } from '../toolchain/run.js';
import { linkerFolders, readingOf, settingOf } from './reading.js';
import { withSharedObject } from './shared-objects.js';

/** @import {Log} from '../cache/entries.js' */
/** @import {Reading} from '../cache/input-states.js' */

/**
 * @typedef {object} NinjaTree
 * @property {import('../toolchain/toolchain.js').Toolchain} toolchain
 * @property {string} folder holds build.ninja and Ninja's logs
 * @property {string} [cwd] where the commands run, if not in `folder`
 * @property {Pick<import('../cache/inputs.js').Inputs, 'add'>} [inputs] is told what the build reads
 * @property {(text: string) => string} [originalOf] for messages, if the sources are copies
 * @property {(command: string) => string} [launched] the command with the flags that its launcher adds
 * @property {import('./shared-objects.js').Sharing} [sharing] its compiles start with `TAKE_SHARED`
 */

/**
 * @typedef {object} Narration Each function is given the outputs that are up to date.
 * @property {(built: Set<string>) => void} [announce] called unless there is nothing to do
 * @property {(built: Set<string>) => string} failure what to say above the compiler's messages
 * @property {boolean} [keepGoing] after a step has failed
 */

/**
 * Paths are absolute, and `name` is the output as Ninja writes it.
 * @typedef {{name: string, output: string, rule: string, inputs: string[]}} Step
 */

/**
 * A step that has run, by its output.
 * @typedef {Map<string, {reading: Reading, state?: string, written: string}>} Steps
 */

const RECORD = 'twintick-steps.json';
const PROGRESS_INTERVAL_MS = 15_000;
const NODE_FOR_LINKS = fileURLToPath(new URL('node-for-links.sh', import.meta.url));
/**
 * In its direct mode ccache overlooks a new header that shadows another, and with a base folder it
 * rewrites paths, so that `__FILE__` leads nowhere.
 */
export const FAITHFUL_CCACHE = { CCACHE_NODIRECT: '1', CCACHE_BASEDIR: '' };

/**
 * Leaves the file alone if it has this text, or Ninja would take it for changed.
 * @param {string} file
 * @param {string} text
 */
export function updateFile(file, text) {
  if (!fs.existsSync(file) || fs.readFileSync(file, 'utf8') !== text) fs.writeFileSync(file, text);
}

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
    EM_NODE_JS: NODE_FOR_LINKS,
    TWINTICK_LINK_NODE: process.execPath,
    TWINTICK_PASSES: cachePath('compiled'),
    ...toolchain.env,
    CLICOLOR_FORCE: undefined,
    NINJA_STATUS: '[%f/%t] ',
    ...(tree.inputs && FAITHFUL_CCACHE),
  };
  const command = [toolchain.ninja, ...manifest, ...args];
  return run(`${folder}: Ninja failed`, command, { cwd: cwd ?? folder, env, onOutput });
}

/**
 * The steps that the targets need, one for each output. Of Ninja's tools only `graph` names them all.
 * @param {NinjaTree} tree
 * @param {string[]} targets
 * @returns {Promise<Step[]>}
 */
async function stepsFor(tree, targets) {
  const { stdout } = await ninja(tree, ['-t', 'graph', ...targets]);
  // A step is a node between its files, or just an arrow if it has one input and one output.
  const nodes = [...stdout.matchAll(/^"(\w+)" \[label="(.*)"(, shape=ellipse)?\]$/gm)];
  const labels = new Map(nodes.map(([, id, label]) => [id, label]));
  /** @type {Map<string, {from: string, rule?: string}[]>} */
  const arrows = new Map(nodes.map(([, id]) => [id, []]));
  // A dotted one only sets an order.
  const solid = /^"(\w+)" -> "(\w+)"(?: \[label=" (.*)"\]| \[arrowhead=none\])?$/gm;
  for (const [, from, to, rule] of stdout.matchAll(solid)) arrows.get(to)?.push({ from, rule });
  const fileOf = (/** @type {string} */ id) =>
    path.resolve(tree.cwd ?? tree.folder, labels.get(id) ?? '');
  return nodes
    .flatMap(([, id, name, isStep]) =>
      (isStep ? [] : (arrows.get(id) ?? [])).map((arrow) => ({
        name,
        output: fileOf(id),
        rule: arrow.rule ?? labels.get(arrow.from) ?? '',
        inputs: (arrow.rule ? [arrow] : (arrows.get(arrow.from) ?? [])).map(({ from }) =>
          fileOf(from),
        ),
      })),
    )
    .filter(({ rule }) => rule !== 'phony');
}

/**
 * Changes if anything writes the output, such as a compiler left over from a killed run.
 * @param {string} output
 * @returns {string} empty if there is no such file
 */
function writtenSignature(output) {
  const [main, module] = [output, output.replace(/\.c?js$/, '.wasm')].map(statusOf);
  return main?.isFile() ? `${signatureOf(main)} ${signatureOf(module)}` : '';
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
 * Makes Ninja repeat the steps that are stale, or that nothing vouches for, and takes them out of `steps`.
 * @param {NinjaTree} tree
 * @param {Step[]} needed
 * @param {Steps} steps
 */
function discardStale({ toolchain, folder }, needed, steps) {
  const states = new InputStates();
  for (const { output, rule } of needed) {
    const { reading, state, written } = steps.get(output) ?? {};
    const now = writtenSignature(output);
    const isIntact = now && now === written && reading && state;
    if (isIntact && state === states.stateOf(reading, settingOf(toolchain))) continue;
    steps.delete(output);
    // A project's own command may update one of its sources. Without its log Ninja repeats every step.
    const isSource = rule === 'CUSTOM_COMMAND' && !output.startsWith(folder + path.sep);
    if (now) fs.rmSync(isSource ? path.join(folder, '.ninja_log') : output, { force: true });
  }
}

/**
 * Empties a tree but for its object files, whose inputs are known and are checked.
 * @param {string} folder
 * @param {RegExp} spared further paths to keep
 */
export function clearTree(folder, spared) {
  const objects = [...readRecord({ folder }).steps.keys()].filter((name) => name.endsWith('.o'));
  const kept = new Set([RECORD, '.ninja_log', '.ninja_deps']);
  for (const object of objects) kept.add(path.relative(folder, object));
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
 * @param {NinjaTree} tree
 * @returns {Promise<Map<string, string>>} the line of each step, by its output as Ninja writes that
 */
export async function commandsOf(tree) {
  /** @type {{output: string, command: string}[]} */
  const all = JSON.parse((await ninja(tree, ['-t', 'compdb', '-x'])).stdout);
  return new Map(all.map(({ output, command }) => [output, command]));
}

/**
 * What steps have read, or would read, apart from the outputs of others, which Ninja follows by itself.
 * @param {NinjaTree} tree
 * @param {Step[]} needed
 * @param {Map<string, string>} commands
 * @param {InputStates} states
 * @param {string[]} ownFolders the linker's
 * @returns {(step: Step) => Reading}
 */
function readerOf(tree, needed, commands, states, ownFolders) {
  const { toolchain, folder, cwd = folder, launched = String } = tree;
  const made = new Set(needed.map(({ output }) => output));
  return ({ name, inputs }) => {
    const command = launched(commands.get(name) ?? '');
    const { files, folders, names } = readingOf(command, cwd, toolchain.env);
    if (names.length > 0) folders.push(...ownFolders);
    // An input that is no file is the name of a group of steps.
    files.push(...inputs.filter((file) => statusOf(file)?.isFile()));
    files.push(...states.find(names, new Set(folders)));
    return { files: [...new Set(files)].filter((file) => !made.has(file)), folders, names };
  };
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
 * @param {NinjaTree} tree
 * @param {Step[]} due
 * @param {Map<string, string>} commands
 * @returns {Promise<Map<string, (later: InputStates) => boolean>>} by their outputs, the steps that
 *   another tree has done, and whether that is still so
 */
async function stageShared(tree, due, commands) {
  const states = new InputStates();
  const staged = new Map();
  const stage = async (/** @type {Step} */ step) => {
    fs.rmSync(`${step.output}.shared`, { force: true });
    const command = commands.get(step.name) ?? '';
    const fits = await withSharedObject(tree, step, command, (object) => object.stage(states));
    if (fits) staged.set(step.output, fits);
  };
  await Promise.all(due.map(stage));
  return staged;
}

/**
 * Makes the targets what a clean build of today's files would make them. The caller holds the
 * tree's lock.
 * @param {NinjaTree} tree
 * @param {string[]} targets
 * @param {Narration} narration
 * @param {Log} log gets the compilers' warnings
 * @returns {Promise<void>}
 */
export async function buildTargets(tree, targets, narration, log) {
  const { announce, failure, keepGoing } = narration;
  const startedMs = Date.now();
  const { steps, finished } = readRecord(tree);
  const job = digest(digestFile(path.join(tree.folder, 'build.ninja')), targets);
  const needed = await stepsFor(tree, targets);
  discardStale(tree, needed, steps);
  const built = () => new Set(needed.flatMap(({ output }) => (steps.has(output) ? output : [])));
  const noteInputs = () =>
    built().forEach((output) => tree.inputs?.add({ ...steps.get(output)?.reading }));
  if (finished === job && built().size === needed.length) return noteInputs();

  writeRecord(tree, steps);
  const before = needed.map(({ output }) => writtenSignature(output));
  const commands = await commandsOf(tree);
  const due = needed.filter(({ output }) => !steps.has(output));
  const shared = await stageShared(tree, due, commands);
  announce?.(new Set([...built(), ...shared.keys()]));
  const jobs = process.env.CMAKE_BUILD_PARALLEL_LEVEL || String(os.availableParallelism());
  const args = ['-d', 'keepdepfile', '-j', jobs, '-k', keepGoing ? '0' : '1', ...targets];
  const building = ninja(tree, args, progressReporter(tree.toolchain.label, log)).catch((error) =>
    error instanceof ToolError && !error.signal ? error : Promise.reject(error),
  );
  // Emscripten is slow to answer, so it is asked meanwhile.
  const [result, ownFolders] = await Promise.all([building, linkerFolders(tree.toolchain)]);
  const failed = result instanceof ToolError;
  const failures = result.output.match(/^FAILED: .*/gm)?.join(' ') ?? '';

  const states = new InputStates();
  // The build may have generated a header anew that a shared object was chosen by.
  if (![...shared.values()].every((fits) => fits(states)))
    return buildTargets({ ...tree, sharing: undefined }, targets, narration, log);
  const read = readerOf(tree, needed, commands, states, ownFolders);
  for (const [index, step] of needed.entries()) {
    const written = writtenSignature(step.output);
    // A step that fails may leave half an output, and one that succeeds may leave its output alone.
    const hasFailed = failures.includes(` ${step.name} `);
    const hasRun = written === before[index] ? !failed && !steps.has(step.output) : !hasFailed;
    if (hasRun) {
      const reading = read(step);
      const build = { startedMs, folder: tree.folder };
      const state = states.settledStateOf(reading, settingOf(tree.toolchain), build);
      steps.set(step.output, { reading, state, written });
      if (state && !shared.has(step.output)) {
        const command = commands.get(step.name) ?? '';
        await withSharedObject(tree, step, command, (object) => object.keep(states));
      }
    } else if (hasFailed || !steps.has(step.output)) {
      steps.delete(step.output);
      // Saving any file that it may have read can mend it.
      tree.inputs?.add(states.withIncludes(read(step)));
    }
  }
  writeRecord(tree, steps, failed ? undefined : job);
  noteInputs();
  const messages = diagnostics(tree.originalOf?.(result.output) ?? result.output);
  if (failed) throw new ToolError(failure(built()), messages, null);
  if (messages) messages.split('\n').forEach((line) => log(line));
}
