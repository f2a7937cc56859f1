import path from 'node:path';
import { run } from './run.js';

const VERSION = '4.0.9';
const REPOSITORY = 'https://github.com/emscripten-core/emsdk.git';

/** @type {import('./emscripten.js').Installer} */
export const emsdkInstaller = {
  origin: 'emsdk',
  version: VERSION,
  id: `emsdk-${VERSION}`,
  root: (folder) => path.join(folder, 'emsdk/upstream/emscripten'),
  env: () => ({}),

  async install(folder, log) {
    const repository = process.env.TWINTICK_EMSDK_URL || REPOSITORY;
    const sdk = path.join(folder, 'emsdk');
    log(`Installing Emscripten ${VERSION} with the emsdk from ${repository} (once)`);
    const clone = [
      'git',
      'clone',
      '--quiet',
      '--depth=1',
      `--branch=${VERSION}`,
      '--',
      repository,
      sdk,
    ];
    await run('emsdk: git clone failed', clone, {
      env: { ...process.env, GIT_TERMINAL_PROMPT: '0' },
    });
    // `activate` writes its configuration inside the SDK, where emcc looks by itself.
    for (const step of ['install', 'activate']) {
      await run(`emsdk: ${step} ${VERSION} failed`, [path.join(sdk, 'emsdk'), step, VERSION], {
        cwd: sdk,
      });
    }
  },
};
