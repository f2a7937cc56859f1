import { readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import which from 'which';
import { UserError } from '../../portable/errors.js';
import { digest, programIdentity } from '../cache/digest.js';
import { cachePath, fillOnce, isReady } from '../cache/entries.js';
import { run, ToolError } from './run.js';
import { testLink } from './test-link.js';

/** @typedef {{root: string, version: string} | {rejected: string}} Verdict */

/** @typedef {{emcc: string, env: NodeJS.ProcessEnv, id: string, folder: string}} Found */

/**
 * @param {string} program
 * @param {NodeJS.ProcessEnv} env
 * @returns {Found} with the folder that keeps the verdict on it
 */
function foundAt(program, env) {
  const emcc = path.resolve(program);
  const settings = Object.entries(env).filter(([name]) => /^EM(_|CC_CFLAGS|SDK)/.test(name));
  const id = digest(programIdentity(emcc), settings.sort());
  return { emcc, env, id, folder: cachePath('toolchain', `user-${id}`) };
}

/** Settings meant for another Emscripten would override the configuration of the one in use. */
export function variablesWithoutEmscripten() {
  return Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^EM(_|SDK|SCRIPTEN)/.test(name)),
  );
}

/** The user's own emcc. */
export function findUserEmscripten() {
  const { EMSDK } = process.env;
  const inSdk =
    EMSDK && which.sync(path.join(EMSDK, 'upstream/emscripten/emcc'), { nothrow: true });
  const found = which.sync('emcc', { nothrow: true }) || inSdk;
  return found ? foundAt(found, process.env) : undefined;
}

/**
 * The emcc of a build's `EMSDK=`.
 * @param {string} folder an emsdk, a prefix, or Emscripten's own folder
 */
export function namedEmscripten(folder) {
  const emcc = ['upstream/emscripten', '', 'bin']
    .map((place) => which.sync(path.resolve(folder, place, 'emcc'), { nothrow: true }))
    .find(Boolean);
  if (!emcc) {
    throw new UserError(`${folder}: has no emcc; name an activated emsdk, or the folder of emcc`);
  }
  return foundAt(emcc, variablesWithoutEmscripten());
}

/**
 * Unlike the one on PATH, it is never replaced by another if it does not work.
 * @param {string} folder
 * @param {import('../cache/entries.js').Log} log
 * @returns {Promise<import('./emscripten.js').Emscripten>}
 */
export async function setUpNamedEmscripten(folder, log) {
  const found = namedEmscripten(folder);
  const verdict = await judgeUserEmscripten(found, log);
  if ('rejected' in verdict) throw new UserError(`${found.emcc}: ${verdict.rejected}`);
  return { origin: 'your own', id: found.id, env: found.env, ...verdict };
}

/**
 * @param {string} folder
 * @returns {Verdict | undefined}
 */
export function storedVerdict(folder) {
  if (!isReady(folder)) return undefined;
  return JSON.parse(readFileSync(path.join(folder, 'verdict.json'), 'utf8'));
}

/**
 * Tests the user's Emscripten, once for as long as it and its settings stay the same.
 * @param {Found} found
 * @param {import('../cache/entries.js').Log} log
 */
export async function judgeUserEmscripten(found, log) {
  const { emcc, folder } = found;
  await fillOnce(folder, log, async () => {
    log(`Testing ${emcc} (once)`);
    const verdict = await judge(found);
    if ('rejected' in verdict) log(`Not using ${emcc}: ${verdict.rejected}`);
    await writeFile(path.join(folder, 'verdict.json'), JSON.stringify(verdict));
  });
  return /** @type {Verdict} */ (storedVerdict(folder));
}

/**
 * @param {Found} found
 * @returns {Promise<Verdict>}
 */
async function judge({ emcc, env, folder }) {
  try {
    const { stdout } = await run('emcc --version failed', [emcc, '--version'], { env });
    const version = /^emcc .*?(\d+\.\d+\.\d+)/m.exec(stdout)?.[1];
    if (!version) return { rejected: 'it does not state its version' };
    if (parseInt(version) < 4) return { rejected: `version ${version} is older than 4` };
    const config = [path.join(path.dirname(emcc), 'em-config'), 'EMSCRIPTEN_ROOT'];
    const root = (await run('em-config failed', config, { env })).stdout.trim();
    await testLink({ root, env }, folder);
    return { root, version };
  } catch (error) {
    // An interruption says nothing about the toolchain, so it must not be remembered.
    if (!(error instanceof ToolError) || error.signal || /Interrupt|SIGINT/.test(error.message))
      throw error;
    return { rejected: error.message.slice(0, 2000) };
  }
}
