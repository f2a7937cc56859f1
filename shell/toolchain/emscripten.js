import path from 'node:path';
import { UserError } from '../../portable/errors.js';
import { cachePath, fillOnce, isReady } from '../cache/entries.js';
import { condaInstaller, SERVES_THIS_PROCESSOR } from './emscripten-conda.js';
import { emsdkInstaller } from './emscripten-emsdk.js';
import {
  findUserEmscripten,
  judgeUserEmscripten,
  storedVerdict,
  variablesWithoutEmscripten,
} from './emscripten-user.js';
import { run, ToolError } from './run.js';
import { testBareLink } from './test-link.js';

/**
 * @typedef {object} Emscripten
 * @property {string} origin
 * @property {string} version
 * @property {string} id tells one installation from another
 * @property {string} root the folder that holds em++
 * @property {NodeJS.ProcessEnv} env the whole environment to run it in
 */

/**
 * A way to get Emscripten into a folder of the cache.
 * @typedef {object} Installer
 * @property {string} origin
 * @property {string} version
 * @property {string} id
 * @property {() => string | undefined} [obstacle] why it is no use to try it on this machine
 * @property {(folder: string) => string} root
 * @property {(folder: string) => NodeJS.ProcessEnv} env
 * @property {(folder: string, log: import('../cache/entries.js').Log) => Promise<void>} install
 */

const INSTALLERS = [condaInstaller, emsdkInstaller];

export const INSTALL_EMSCRIPTEN =
  `install ${SERVES_THIS_PROCESSOR ? 'micromamba, mamba or conda; or ' : ''}git and python3, ` +
  'with access to GitHub; or put the emcc of Emscripten 4 or later on PATH';

/** @param {Installer} installer */
const folderOf = (installer) => cachePath('toolchain', installer.id);

/**
 * @param {Installer} installer
 * @returns {Emscripten}
 */
function installed(installer) {
  const { origin, version, id } = installer;
  const folder = folderOf(installer);
  const env = { ...variablesWithoutEmscripten(), ...installer.env(folder) };
  return { origin, version, id, root: installer.root(folder), env };
}

/**
 * Where its clang and the other tools of LLVM are.
 * @param {Emscripten} emscripten
 */
export async function llvmFolder({ root, env }) {
  const config = [path.join(root, 'em-config'), 'LLVM_ROOT'];
  return (await run('em-config failed', config, { env })).stdout.trim();
}

/**
 * What a build would use without testing or installing anything.
 * @returns {Emscripten | undefined}
 */
export function presentEmscripten() {
  const user = findUserEmscripten();
  if (user) {
    const verdict = storedVerdict(user.folder);
    if (!verdict) return undefined;
    if ('root' in verdict) return { origin: 'your own', id: user.id, env: process.env, ...verdict };
  }
  const ready = INSTALLERS.find((installer) => isReady(folderOf(installer)));
  return ready && installed(ready);
}

/**
 * The user's Emscripten if it passes a test link, else the first that can be installed.
 * @param {import('../cache/entries.js').Log} log
 * @returns {Promise<Emscripten>}
 */
export async function setUpEmscripten(log) {
  const user = findUserEmscripten();
  const verdict = user && (await judgeUserEmscripten(user, log));
  const present = presentEmscripten();
  if (present) return present;

  const causes = [
    verdict && 'rejected' in verdict ? `${user.emcc}: ${verdict.rejected}` : 'emcc: not on PATH',
  ];
  for (const installer of INSTALLERS) {
    try {
      const obstacle = installer.obstacle?.();
      if (obstacle) throw new UserError(obstacle);
      await fillOnce(folderOf(installer), log, async (folder) => {
        await installer.install(folder, log);
        await testBareLink(installed(installer), folder);
      });
      return installed(installer);
    } catch (error) {
      if (!(error instanceof UserError) || (error instanceof ToolError && error.signal))
        throw error;
      causes.push(error.message);
    }
  }
  const details = [...new Set(causes)].join('\n').replace(/^/gm, '  ');
  throw new UserError(`Emscripten: none could be set up; ${INSTALL_EMSCRIPTEN}.\n${details}`);
}
