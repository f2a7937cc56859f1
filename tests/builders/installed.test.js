// These share the checkout's cache: the same sources find the same products, so little is compiled.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { builtInBundle } from '../../shell/builders/index.js';
import { digestTree, listFiles } from '../../shell/cache/digest.js';
import { packageRoot } from '../../shell/toolchain/toolchain.js';
import { scratch } from '../support/scratch.js';

// Under `npm test`, some of npm's variables would point a nested npm back at the checkout.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(config_local_prefix|package_|lifecycle_)/.test(name),
  ),
);
const run = (cwd, program, ...args) =>
  execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: 'pipe', maxBuffer: Infinity });

/** The working tree's files as a repository of their own, whatever has been committed. */
function snapshot() {
  const copy = scratch();
  const listed = run(
    packageRoot,
    'git',
    'ls-files',
    '-z',
    '--cached',
    '--others',
    '--exclude-standard',
  );
  for (const file of listed.split('\0').filter(Boolean)) {
    const source = path.join(packageRoot, file);
    if (fs.existsSync(source)) fs.cpSync(source, path.join(copy, file));
  }
  run(copy, 'git', 'init');
  run(copy, 'git', 'add', '.');
  run(
    copy,
    'git',
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@localhost',
    'commit',
    '-m',
    'Snapshot',
  );
  return copy;
}

function tarball() {
  const folder = scratch();
  run(packageRoot, 'npm', 'pack', '--pack-destination', folder);
  return path.join(folder, fs.readdirSync(folder)[0]);
}

const SORT = 'node_modules/twintick/examples/single-file/sort.cpp';
const QUICK = ['--targets', 'native,node', '--rounds', '1', '--samples', '2', '--format', 'csv'];
const ORIGINS = { 'a tarball': tarball, 'a git URL': () => `git+file://${snapshot()}` };

for (const [title, origin] of Object.entries(ORIGINS)) {
  test(`installed from ${title}, it runs built-in and users' suites and leaves its folder alone`, () => {
    const folder = scratch({ 'package.json': '{}' });
    run(folder, 'npm', 'install', '--prefer-offline', '--no-audit', origin());
    const before = digestTree(folder, ['node_modules/twintick']);
    const twintick = (...args) => run(folder, 'npx', '--no', 'twintick', ...args);

    const builtIn = twintick('run', '--filter', '^ffi/direct$', ...QUICK);
    const own = twintick('run', SORT, ...QUICK);
    for (const target of ['native', 'node']) {
      assert.match(builtIn, new RegExp(`^ffi/direct,${target},ok,`, 'm'));
      assert.match(own, new RegExp(`^sort/1000,${target},ok,`, 'm'));
    }
    assert.match(twintick('doctor'), /Emscripten +ok/);
    assert.equal(digestTree(folder, ['node_modules/twintick']), before);
  });
}

test("from the tarball and an empty cache, a user's file runs natively with nothing installed", () => {
  const folder = scratch({ 'package.json': '{}' });
  run(folder, 'npm', 'install', '--prefer-offline', '--no-audit', tarball());
  assert.ok(!fs.existsSync(path.join(packageRoot, 'prebuilt')));
  const cache = path.join(folder, 'cache');
  const twintick = (...args) =>
    run(folder, 'env', `TWINTICK_CACHE=${cache}`, 'node_modules/.bin/twintick', ...args);
  assert.match(twintick('run', '--help'), /--watch/);
  const report = ['report', `${packageRoot}/tests/fixtures/format-1.json`];
  assert.match(twintick(...report), /native/);
  assert.ok(!fs.existsSync(cache));
  // A file in its place makes a cache that not even root can write.
  fs.writeFileSync(cache, '');
  assert.match(twintick(...report, '--format', 'html'), /<title>twintick report/);
  fs.rmSync(cache);

  const quick = ['--targets', 'native', ...QUICK.slice(2)];
  assert.match(twintick('run', SORT, ...quick), /^sort\/1000,native,ok,/m);
  const named = (section) => listFiles(cache, section).map((file) => file.split(/[/-]/)[1]);
  assert.deepEqual([...new Set(named('products'))], ['page', 'runner']);
  assert.deepEqual(
    named('toolchain').filter((name) => !['cmake', 'ninja'].includes(name)),
    [],
  );
});

test('`npm run build` works in a fresh clone, and a second time redoes nothing', async () => {
  await builtInBundle({ log: console.error });
  const clone = snapshot();
  const made = () =>
    ['node_modules/.package-lock.json', 'dist/bench_bits'].map(
      (file) => fs.statSync(path.join(clone, file)).ctimeMs,
    );
  run(clone, 'npm', 'run', 'build');
  const first = made();
  run(clone, 'npm', 'run', 'build');
  assert.deepEqual(made(), first);
  assert.equal(run(clone, 'git', 'status', '--porcelain'), '');
});

test(
  "the built-in programs load no library from the cache or the build's tree",
  { skip: process.platform !== 'linux' },
  async () => {
    const moved = scratch();
    fs.cpSync(await builtInBundle({ variants: ['native'], log: console.error }), moved, {
      recursive: true,
    });
    for (const suite of ['ffis', 'bits', 'yield']) {
      const loaded = [...run(moved, 'ldd', `./bench_${suite}`).matchAll(/=> (\S+)/g)].map(
        ([, file]) => path.resolve(moved, file),
      );
      assert.ok(loaded.length > 0);
      assert.deepEqual(
        loaded.filter(
          (file) =>
            !file.startsWith(moved) &&
            !/^(\/usr)?\/lib.*\/lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+)\.so/.test(file),
        ),
        [],
      );
    }
  },
);
