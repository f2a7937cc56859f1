import { readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import which from 'which';
import { cachePath, fillOnce, isReady } from './cache.js';
import { digest, programIdentity } from './digest.js';
import { run, ToolError } from './run.js';
import { testLink } from './test-link.js';

/** @typedef {{root: string, version: string} | {rejected: string}} Verdict */

/** The user's own emcc, and the folder that keeps the verdict on it. */
export function findUserEmscripten() {
  const { EMSDK } = process.env;
  const inSdk =
    EMSDK && which.sync(path.join(EMSDK, 'upstream/emscripten/emcc'), { nothrow: true });
  const found = which.sync('emcc', { nothrow: true }) || inSdk;
  if (!found) return undefined;
  const emcc = path.resolve(found);
  const settings = Object.entries(process.env).filter(([name]) =>
    /^EM(_|CC_CFLAGS|SDK)/.test(name),
  );
  const id = digest(programIdentity(emcc), settings.sort());
  return { emcc, id, folder: cachePath('toolchain', `user-${id}`) };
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
 * @param {{emcc: string, folder: string}} found
 * @param {import('./cache.js').Log} log
 */
export async function judgeUserEmscripten({ emcc, folder }, log) {
  await fillOnce(folder, log, async () => {
    log(`Testing ${emcc} (once)`);
    const verdict = await judge(emcc, folder);
    if ('rejected' in verdict) log(`Not using ${emcc}: ${verdict.rejected}`);
    await writeFile(path.join(folder, 'verdict.json'), JSON.stringify(verdict));
  });
  return /** @type {Verdict} */ (storedVerdict(folder));
}

/**
 * @param {string} emcc
 * @param {string} folder
 * @returns {Promise<Verdict>}
 */
async function judge(emcc, folder) {
  try {
    const { stdout } = await run('emcc --version failed', [emcc, '--version']);
    const version = /^emcc .*?(\d+\.\d+\.\d+)/m.exec(stdout)?.[1];
    if (!version) return { rejected: 'it does not state its version' };
    if (parseInt(version) < 4) return { rejected: `version ${version} is older than 4` };
    const config = [path.join(path.dirname(emcc), 'em-config'), 'EMSCRIPTEN_ROOT'];
    const root = (await run('em-config failed', config)).stdout.trim();
    await testLink({ root, env: process.env }, folder);
    return { root, version };
  } catch (error) {
    // An interruption says nothing about the toolchain, so it must not be remembered.
    if (!(error instanceof ToolError) || error.signal || /Interrupt|SIGINT/.test(error.message))
      throw error;
    return { rejected: error.message.slice(0, 2000) };
  }
}
