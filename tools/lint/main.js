// `npm run lint [-- PATH...]` runs every linter, and fails if any does. With --fix, as in
// `npm run format`, it rewrites the formatting instead.

import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { listFiles } from '../../shell/cache/digest.js';
import { packageRoot } from '../../shell/toolchain/toolchain.js';
import { tidy } from './tidy.js';

const FOLDERS = ['examples', 'include', 'portable', 'shell', 'src', 'tests', 'tools', 'web'];

const fix = process.argv.includes('--fix');
const paths = process.argv.slice(2).filter((word) => word !== '--fix');
const filesIn = (/** @type {string[]} */ entries) =>
  entries.flatMap((entry) => listFiles(packageRoot, path.normalize(entry)));
const selected = filesIn(paths.length ? paths : FOLDERS);
const cpp = selected.filter((file) => /\.(cpp|h)$/.test(file));
const scripts = selected.filter((file) => /\.([cm]?js|ts)$/.test(file));
const tool = (/** @type {string} */ name) => path.join(packageRoot, 'node_modules/.bin', name);

/**
 * @param {string} name
 * @param {boolean} passed
 */
function report(name, passed) {
  console.log(`${name}: ${passed ? 'ok' : 'FAILED'}`);
  if (!passed) process.exitCode = 1;
}

/**
 * @param {string} program
 * @param {string[]} args
 * @param {string[]} [files] if there are none, it is not run
 */
function check(program, args, files) {
  if (files?.length === 0) return;
  const { status, error } = spawnSync(program, [...args, ...(files ?? [])], {
    cwd: packageRoot,
    stdio: 'inherit',
  });
  if (error) console.error(`${program}: cannot be run (${error.message}); install it`);
  report(path.basename(program), status === 0);
}

check(process.env.CLANG_FORMAT || 'clang-format', fix ? ['-i'] : ['--dry-run', '--Werror'], cpp);
check(tool('prettier'), [fix ? '--write' : '--check', '--log-level=warn'], scripts);
if (!fix) {
  check(tool('eslint'), ['--max-warnings=0', '--no-warn-ignored'], scripts);
  if (scripts.length) check(tool('tsc'), ['--project', '.']);
  if (cpp.length) {
    const findings = await tidy(filesIn(FOLDERS), cpp);
    for (const finding of findings) console.error(finding);
    report('clang-tidy', !findings.length);
  }
}
