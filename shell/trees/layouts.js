// A native program, linked again with its functions in other orders and its static data shifted.
// Where code lies can change its time by several percent, and any edit moves it. The rounds of a
// comparison go through these layouts, so that such luck is noise and cannot become a verdict.

import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import pLimit from 'p-limit';
import { digest, digestFile } from '../cache/digest.js';
import { cachePath, fillOnce } from '../cache/entries.js';
import { run, ToolError } from '../toolchain/run.js';
import { settle } from './settle.js';
import { withoutOutput } from './twin.js';

/** @typedef {{toolchain: import('../toolchain/toolchain.js').Toolchain, folder: string, cwd?: string}} Tree */

/** Without it, the functions of one file could only move together. */
export const FUNCTIONS_APART = '-ffunction-sections';

/** Beside the program's own. */
const LAYOUTS = 7;
/** A program that links slowly gets as many as fit in this time, and at least three. */
const LINKING_MS = 20_000;
/** The linker tries each name on each section. The others shift as these leave their places. */
const MOST_MOVED = 400;
const PAGE_BYTES = 4096;

const linking = pLimit(os.availableParallelism());

/**
 * The order goes by the names alone, so the two sides of a comparison have it in common.
 * @param {string[]} sections
 * @param {number} layout
 */
function linkerScript(sections, layout) {
  const moved = sections
    .map((name) => [digest(layout, name), name])
    .sort()
    .slice(0, MOST_MOVED)
    .map(([, name]) => `*(${name})`);
  return `SECTIONS { .text.moved : { ${moved.join('\n')} } } INSERT BEFORE .text;\n`;
}

/**
 * Assembly, which no flag of the link can refuse or optimise away.
 * @param {number} layout
 */
function padding(layout) {
  const parts = ['.text', '.rodata', '.data', '.bss'].map((section) => {
    const bytes = 8 * (1 + (parseInt(digest(layout, section).slice(0, 8), 16) % (PAGE_BYTES / 8)));
    return `.section ${section}\n.zero ${bytes}\n`;
  });
  return `${parts.join('')}.section .note.GNU-stack,"",%progbits\n`;
}

/**
 * @param {Tree} tree
 * @param {string} file
 * @param {string[]} command
 * @param {string} destination
 * @returns {Promise<string>} why there are none, or nothing
 */
async function linkLayouts({ toolchain, folder, cwd = folder }, file, command, destination) {
  const words = withoutOutput(command);
  const link = (/** @type {string[]} */ all) => run('', all, { cwd, env: toolchain.env });
  const [same, map] = ['same', 'map'].map((name) => path.join(destination, `.${name}`));
  const startedMs = Date.now();
  await link([...words, '-Xlinker', `-Map=${map}`, '-o', same]);
  const affordable = Math.floor((LINKING_MS * linking.concurrency) / (Date.now() - startedMs + 1));
  if (digestFile(same) !== digestFile(file)) return 'its link alone does not give the same file';
  const sections = [...new Set(fs.readFileSync(map, 'latin1').match(/\.text\.[\w.]+(?=[\s)])/g))];
  const first = words.findIndex((word, at) => at > 0 && /^[^-].*\.(o|c|cc|cpp|cxx)$/.test(word));
  const one = async (/** @type {number} */ layout) => {
    const [script, source] = ['ld', 's'].map((end) => path.join(destination, `.${layout}.${end}`));
    fs.writeFileSync(script, linkerScript(sections, layout));
    fs.writeFileSync(source, padding(layout));
    const padded = words.toSpliced(first < 0 ? words.length : first, 0, source);
    await link([...padded, '-T', script, '-o', path.join(destination, `layout${layout}`)]);
  };
  const length = Math.min(Math.max(affordable, 3), LAYOUTS);
  await settle(Array.from({ length }, (_, index) => linking(one, index + 1)));
  return '';
}

/**
 * @param {Tree} tree
 * @param {import('./program.js').Program} program as it has been kept
 * @param {{file: string, command: string[]}} linked where it was linked, and how
 * @param {import('../cache/entries.js').Log} log
 * @returns {Promise<string[]>} their files
 */
export async function layoutsOf(tree, program, { file, command }, log) {
  if (program.variant !== 'native' || process.platform !== 'linux') return [];
  const key = digest(program.folder, digestFile(fileURLToPath(import.meta.url)));
  const folder = await fillOnce(cachePath('programs', key), log, async (to) => {
    const obstacle = await linkLayouts(tree, file, command, to).catch((error) => {
      if (!(error instanceof ToolError) || error.signal) throw error;
      return `the linker says: ${error.output.split('\n')[0]}`;
    });
    for (const name of fs.readdirSync(to).filter((each) => obstacle || each.startsWith('.')))
      fs.rmSync(path.join(to, name));
    fs.writeFileSync(path.join(to, '.obstacle'), obstacle);
  });
  const obstacle = fs.readFileSync(path.join(folder, '.obstacle'), 'utf8');
  if (obstacle) log(`note: every round of ${program.suite} has one link order, since ${obstacle}`);
  const names = fs.readdirSync(folder).filter((name) => !name.startsWith('.'));
  return names.sort().map((name) => path.join(folder, name));
}
