import { readdir, readFile, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { digest } from '../cache/digest.js';
import { createPrefix, findConda } from './conda.js';
import { run } from './run.js';

const VERSION = '4.0.9';
const COMPILER = [`emscripten=${VERSION}`, 'clang=21', 'nodejs=24', 'python=3.13'];
// That package pins Binaryen 117, with which optimised links fail; so a second prefix has a newer one.
const BINARYEN = ['binaryen=121'];
const STRIP = ['compiler/bin/llvm-strip', '--strip-debug'];

/** @param {string} folder */
const root = (folder) => path.join(folder, 'compiler/lib', `emscripten-${VERSION}`);

/** conda-forge has this version for no Arm processor. */
export const SERVES_THIS_PROCESSOR = process.arch === 'x64';

function obstacle() {
  if (!SERVES_THIS_PROCESSOR)
    return `conda-forge: it has no Emscripten ${VERSION} for ${process.arch}`;
  return findConda() ? undefined : 'conda-forge: none of micromamba, mamba and conda is on PATH';
}

/**
 * conda writes the prefix into the system libraries that come ready built, and pads it with zeros.
 * That breaks their DWARF, and with it every link that makes a source map.
 * @param {string} folder
 */
async function stripRewrittenLibraries(folder) {
  const libraries = path.join(root(folder), 'cache/sysroot/lib/wasm32-emscripten');
  for (const name of (await readdir(libraries)).filter((each) => each.endsWith('.a'))) {
    const file = path.join(libraries, name);
    if ((await readFile(file)).includes(folder))
      await run(`${file} cannot be stripped`, [path.join(folder, STRIP[0]), STRIP[1], file]);
  }
}

/** @type {import('./emscripten.js').Installer} */
export const condaInstaller = {
  origin: 'conda-forge',
  version: VERSION,
  id: `emscripten-${digest(COMPILER, BINARYEN, STRIP)}`,
  root,
  obstacle,
  env: (folder) => ({ EMSDK_PYTHON: path.join(folder, 'compiler/bin/python3') }),

  async install(folder, log) {
    const conda = /** @type {string} */ (findConda());
    log(`Installing Emscripten ${VERSION} from conda-forge (once)`);
    await createPrefix(conda, path.join(folder, 'compiler'), COMPILER);
    await createPrefix(conda, path.join(folder, 'binaryen'), BINARYEN);
    await stripRewrittenLibraries(folder);

    const settings = {
      LLVM_ROOT: 'compiler/bin',
      NODE_JS: 'compiler/bin/node',
      BINARYEN_ROOT: 'binaryen',
    };
    const lines = Object.entries(settings).map(
      ([name, place]) => `${name} = ${JSON.stringify(path.join(folder, place))}\n`,
    );
    const config = path.join(root(folder), '.emscripten');
    // It may be a hard link into conda's package cache, which must stay as it is.
    await rm(config, { force: true });
    await writeFile(config, lines.join(''));
  },
};
