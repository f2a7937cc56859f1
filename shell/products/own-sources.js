// Which of twintick's files each of its parts is built from.

import { readFileSync } from 'node:fs';
import path from 'node:path';
import { digest, digestFile, listFiles } from '../cache/digest.js';
import { packageRoot } from '../toolchain/toolchain.js';

/**
 * The built-in suites. `variants` are those under wasm, and `libraries` those of the native program.
 * @type {Record<string, {folder: string, variants: string[], libraries: import('../toolchain/libraries.js').Library[]}>}
 */
export const SUITES = {
  ffis: { folder: 'ffi', variants: ['plain'], libraries: ['libffi'] },
  bits: { folder: 'bits', variants: ['plain'], libraries: [] },
  yield: {
    folder: 'yield',
    variants: ['plain', 'threads', 'asyncify', 'jspi'],
    libraries: ['boost'],
  },
};

const TOP = ['CMakeLists.txt', 'emsdk-toolchain.cmake', 'cmake', 'include', 'src'];
const BUILD = /^(CMakeLists\.txt|emsdk-toolchain\.cmake|cmake\/[^/]+$)/;
const REPORTS = /^src\/(model|text|core)\//;

export const RUNNER = [BUILD, /^(include|src\/runner)\/|^src\/model\/(?!results_\w+\.cpp)/];
export const CORE = [BUILD, REPORTS];
export const CLASSIC = [...CORE, /^src\/workloads\/(CMakeLists\.txt|(\w+\/)?classic)/];
export const FRONT_END = [...RUNNER, REPORTS, /^src\/standalone\//];
/** What the CMake package holds beside the libraries. */
export const PACKAGE = /^cmake\/gbench\/[^/]+$/;

/** @param {string} suite */
export function suiteSources(suite) {
  return new RegExp(`^src/workloads/([^/]+$|${SUITES[suite].folder}/)`);
}

/** @param {RegExp[]} patterns */
export function listSources(patterns) {
  const files = TOP.flatMap((entry) => listFiles(packageRoot, entry));
  return files.filter((file) => patterns.some((pattern) => pattern.test(file)));
}

/**
 * With the version, which CMake reads from package.json.
 * @param {RegExp[]} patterns
 */
export function digestSources(patterns) {
  const { version } = JSON.parse(readFileSync(path.join(packageRoot, 'package.json'), 'utf8'));
  const files = listSources(patterns);
  return digest(
    version,
    files.map((file) => [file, digestFile(path.join(packageRoot, file))]),
  );
}

/**
 * The names of all a suite's benchmarks, which tell whether a filter needs it before it is built.
 * @param {string} suite
 */
export function rowsOf(suite) {
  const file = path.join(packageRoot, 'src/workloads', SUITES[suite].folder, 'rows.txt');
  return readFileSync(file, 'utf8').trimEnd().split('\n');
}
