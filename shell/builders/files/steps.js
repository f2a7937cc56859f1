// Gives the compiling and linking of loose files to Ninja.

import path from 'node:path';
import { join } from 'shlex';
import { UserError } from '../../../portable/errors.js';
import { cachePath } from '../../cache/entries.js';
import { flagsForLanguage } from '../../toolchain/flags.js';
import { languageOf } from '../../toolchain/languages.js';
import { buildTargets, updateFile } from '../../trees/ninja.js';
import { TAKE_SHARED } from '../../trees/shared-objects.js';

const LAUNCHER = 'compile.sh';

/** @typedef {{output: string, inputs: string[], command: string[], source?: string}} Step */

/**
 * The text of build.ninja.
 * @param {string} folder
 * @param {Step[]} steps
 */
function ninjaFile(folder, steps) {
  const broken = steps.flatMap(({ command }) => command).find((word) => /[\r\n]/.test(word));
  if (broken) {
    throw new UserError(`${JSON.stringify(broken)}: a path or flag cannot hold a line break`);
  }
  const text = (/** @type {string} */ value) =>
    value.replace(/[$ :]/g, '$$$&').replaceAll('|', '${bar}');
  const edges = steps.map(
    ({ output, inputs, command }) =>
      `build ${text(output)}: step ${inputs.map(text).join(' ')}\n  line = ${text(join(command))}\n`,
  );
  const rule = 'rule step\n  command = $line\n  description = done\n';
  return `bar = |\nbuilddir = ${text(folder)}\n${rule}${edges.join('')}`;
}

/**
 * @param {string} source
 * @param {string} output
 * @param {string[]} flags
 * @param {import('../../toolchain/toolchain.js').Toolchain} toolchain
 * @returns {Step}
 */
export function compileStep(source, output, flags, { compiler }) {
  const language = languageOf(source) ?? 'c++';
  const depfile = `${output}.d`;
  const file = /^[-@]/.test(source) ? `./${source}` : source;
  const files = ['-MD', '-MT', 'object', '-MF', depfile, '-c', '-x', language, file, '-o', output];
  const launcher = ['sh', path.join(path.dirname(output), LAUNCHER)];
  const command = [...launcher, ...compiler, ...flagsForLanguage(flags, language), ...files];
  return { output, inputs: [source], command, source };
}

/**
 * @param {import('../../toolchain/toolchain.js').Toolchain} toolchain
 * @param {string} folder
 * @param {Pick<import('../builder.js').Job, 'inputs' | 'checkout' | 'origin'>} job
 * @returns {import('../../trees/ninja.js').NinjaTree}
 */
export function treeFor(toolchain, folder, { inputs, checkout, origin }) {
  // A wasm link starts Node six times, and each would parse these certificates.
  const env = { ...toolchain.env, NODE_EXTRA_CA_CERTS: undefined };
  const roots = [checkout?.folder ?? origin, folder, cachePath()];
  const sharing = { origin, roots, launcher: path.join(folder, LAUNCHER) };
  return { toolchain: { ...toolchain, env }, folder, cwd: process.cwd(), inputs, sharing };
}

/**
 * The caller holds the tree's lock.
 * @param {import('../../trees/ninja.js').NinjaTree} tree
 * @param {Step[]} steps
 * @param {string[]} targets
 * @param {import('../../cache/entries.js').Log} log
 */
export function runSteps(tree, steps, targets, log) {
  const { label } = tree.toolchain;
  updateFile(path.join(tree.folder, 'build.ninja'), ninjaFile(tree.folder, steps));
  updateFile(path.join(tree.folder, LAUNCHER), `${TAKE_SHARED}\nexec "$@"\n`);
  const unbuilt = (/** @type {Set<string>} */ built) =>
    steps.flatMap(({ source, output }) => (source && !built.has(output) ? source : []));
  /** @type {import('../../trees/ninja.js').Narration} */
  const narration = {
    announce: (built) => unbuilt(built).forEach((each) => log(`Compiling ${each} for ${label}`)),
    failure: (built) =>
      unbuilt(built).length
        ? `${unbuilt(built).join(', ')}: does not compile for ${label}`
        : `${unbuilt(new Set()).join(', ')}: does not link for ${label}`,
    keepGoing: true,
  };
  return buildTargets(tree, targets, narration, log);
}
