// Runs the tools of Binaryen that Emscripten uses.

import path from 'node:path';
import { log } from '../terminal/text.js';
import { setUpEmscripten } from './emscripten.js';
import { run } from './run.js';

async function findFolder() {
  const { root, env } = await setUpEmscripten(log);
  const config = [path.join(root, 'em-config'), 'BINARYEN_ROOT'];
  return path.join((await run('em-config failed', config, { env })).stdout.trim(), 'bin');
}

/** @type {Promise<string> | undefined} */
let folder;

/**
 * @param {string} name
 * @param {string[]} args
 * @param {(line: string) => void} [onLine] takes its output
 */
export async function runBinaryen(name, args, onLine) {
  const program = path.join(await (folder ??= findFolder()), name);
  await run(`${name} failed`, [program, ...args], { onLine });
}
