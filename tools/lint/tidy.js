// Runs clang-tidy over the native and the wasm sources.

import { readFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import pLimit from 'p-limit';
import { UserError } from '../../portable/errors.js';
import { trimCache } from '../../shell/cache/cap.js';
import { digest, digestFile, digestTree } from '../../shell/cache/digest.js';
import { cachePath, fillOnce } from '../../shell/cache/entries.js';
import { EVERYTHING, ownTree } from '../../shell/products/products.js';
import { CondaPrefix } from '../../shell/toolchain/conda.js';
import { run, ToolError } from '../../shell/toolchain/run.js';
import { packageRoot, toolchainFor, VARIANTS } from '../../shell/toolchain/toolchain.js';
import { withTree } from '../../shell/trees/cmake.js';

// From 22 on it skips system headers, which makes it five times faster here, and only a recent one
// can read Emscripten's standard library.
const CLANG_TIDY = new CondaPrefix('tidy', 'clang-tidy', ['clang-tools=22.1', 'clang=22.1']);
const SUPPRESSIONS = 'tools/lint/suppressions.txt';
const log = console.error;

/** @typedef {{file: string, tree: string, extra: string[], key: unknown[]}} Job */

async function setUpClangTidy() {
  if (process.env.CLANG_TIDY) return process.env.CLANG_TIDY;
  const prefix = await CLANG_TIDY.install(log);
  if (prefix) return path.join(prefix, 'bin/clang-tidy');
  throw new UserError('clang-tidy 22: install micromamba, or set CLANG_TIDY to its path');
}

/**
 * The arguments that make clang see what the variant's compiler sees.
 * @param {import('../../shell/toolchain/toolchain.js').Toolchain} toolchain
 */
async function compilerArguments({ variant, compiler, env }) {
  if (variant === 'native') return ['--no-default-config'];
  const { stdout } = await run('em++ --cflags failed', [...compiler, '--cflags'], { env });
  const words = stdout.trim().split(/ (?=-)/);
  return [
    '--no-default-config',
    '--target=wasm32-unknown-emscripten',
    '-DEMSCRIPTEN',
    ...words.filter((word) => word.startsWith('--sysroot')),
    '-Xclang',
    '-iwithsysroot/include/compat',
  ];
}

/**
 * Each file once, in the first variant that compiles it.
 * @param {string[]} files
 */
async function jobsFor(files) {
  /** @type {Map<string, Job>} */
  const jobs = new Map();
  for (const variant of VARIANTS) {
    if (files.every((file) => jobs.has(file) || file.endsWith('.h'))) break;
    const toolchain = await toolchainFor(variant, log);
    // Only configured, for the command of each single file.
    const own = await ownTree(toolchain, EVERYTHING, log, `tidy-${variant}`);
    own.options.push('-DTWINTICK_UNITY=OFF');
    const tree = await withTree(own, log, async () => own.folder);
    const extra = await compilerArguments(toolchain);
    for (const entry of JSON.parse(
      readFileSync(path.join(tree, 'compile_commands.json'), 'utf8'),
    )) {
      const file = path.relative(packageRoot, entry.file);
      if (!files.includes(file) || jobs.has(file)) continue;
      const flags = entry.command.replaceAll(packageRoot, '');
      jobs.set(file, { file, tree, extra, key: [toolchain.id, flags, digestFile(entry.file)] });
    }
  }
  return [...jobs.values()];
}

/**
 * The project's headers that a file may include, directly or not. A name stands for every header
 * whose path ends in it, whatever `#if` or the search path makes of it.
 * @param {string} file
 * @param {string[]} headers
 */
function headersOf(file, headers) {
  const found = new Set([file]);
  for (const each of found) {
    const text = readFileSync(path.join(packageRoot, each), 'utf8');
    for (const [, name] of text.matchAll(/^\s*#\s*include\s*["<](?:\.\.?\/)*([^">]+)/gm)) {
      for (const header of headers) if (`/${header}`.endsWith(`/${name}`)) found.add(header);
    }
  }
  return [...found].slice(1);
}

/**
 * Returns what clang-tidy found. A file that passed is skipped until it, or what it includes, changes.
 * @param {string[]} files all of the project's
 * @param {string[]} selected
 */
export async function tidy(files, selected) {
  const program = await setUpClangTidy();
  const configs = ['.clang-tidy', 'tests/.clang-tidy', SUPPRESSIONS];
  const headers = files.filter((file) => file.endsWith('.h'));
  const check = async (/** @type {Job} */ { file, tree, extra, key }) => {
    const read = digestTree(packageRoot, [...configs, ...headersOf(file, headers)]);
    const command = [
      program,
      '--quiet',
      '-p',
      tree,
      `--extra-arg=--warning-suppression-mappings=${path.join(packageRoot, SUPPRESSIONS)}`,
      ...extra.map((flag) => `--extra-arg=${flag}`),
      file,
    ];
    try {
      await fillOnce(cachePath('tidy', digest(program, read, extra, key)), log, () =>
        run(`clang-tidy ${file}`, command, { cwd: packageRoot }),
      );
      return [];
    } catch (error) {
      if (!(error instanceof ToolError)) throw error;
      return [error.message];
    }
  };
  const perCore = pLimit(os.availableParallelism());
  const jobs = await jobsFor(selected);
  const findings = await Promise.all(jobs.map((job) => perCore(check, job)));
  trimCache();
  return findings.flat();
}
