// A write that fails, or that writes only a part, is an error of one line.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { fullDiskText } from '../../shell/full-disk.js';
import { scratch } from '../support/scratch.js';
import { start, TWINTICK, whyNoBun } from '../support/twintick.js';
import { bundle, fixturePath } from './files.js';

/** `script` has the command as "$@". */
const inShell = (script, command, options) =>
  start('sh', ['-c', script, 'sh', ...command], options).ended;

const PROGRAMS = {
  twintick: [process.execPath, TWINTICK],
  'bench.js': [process.execPath, path.join(bundle, 'bench.js')],
  native: [path.join(bundle, 'bench_ffis')],
  ...(!whyNoBun && { bun: [process.env.TWINTICK_BUN || 'bun', path.join(bundle, 'bench.js')] }),
};

for (const [name, program] of Object.entries(PROGRAMS)) {
  const report = [...program, 'report', fixturePath, '--format=json'];

  test(`${name}: standard output that takes only a part, or nothing, exits 2`, async () => {
    for (const [script, cause] of [
      ['ulimit -f 8; exec "$@" > part.json', 'file too large'],
      ...(fs.existsSync('/dev/full') ? [['exec "$@" > /dev/full', 'no space left on device']] : []),
    ]) {
      const { status, stderr } = await inShell(script, report);
      assert.equal(status, 2, stderr);
      assert.match(stderr, new RegExp(`^\\S+: standard output: cannot write it: ${cause}\n$`, 'i'));
    }
  });

  test(`${name}: a reader may stop early`, async () => {
    const { stdout, stderr } = await inShell('"$@" | head -c 1', report);
    assert.deepEqual([stdout, stderr], ['{', '']);
  });
}

test('results that do not fit leave the old file whole, and are still reported', async () => {
  const cwd = scratch({ 'r.json': 'earlier' });
  const brief = ['--filter=^ffi/direct$', '--samples=2', '--iterations=9', '--out=r.json'];
  for (const program of [PROGRAMS.native, [...PROGRAMS['bench.js'], 'ffis']]) {
    const run = await inShell('ulimit -f 1; exec "$@"', [...program, ...brief], { cwd });
    assert.equal(run.status, 2, run.stderr);
    assert.match(run.stderr, /r\.json: cannot write it: file too large\n$/i);
    assert.match(run.stdout, /ffi\/direct/);
    assert.deepEqual(fs.readdirSync(cwd), ['r.json']);
    assert.equal(fs.readFileSync(path.join(cwd, 'r.json'), 'utf8'), 'earlier');
  }
});

const onDevFull = { skip: !fs.existsSync('/dev/full') && 'there is no /dev/full' };

test('a tool or a call that runs out of room gives one line, and no trace', onDevFull, async () => {
  const module = (file) => JSON.stringify(new URL(`../../shell/${file}`, import.meta.url));
  for (const write of [
    `run('does not compile', ['cp', 'in.txt', '/dev/full'], { env: { ...process.env, LC_ALL: 'C' } })`,
    `writeFile('/dev/full', 'text')`,
  ]) {
    const cwd = scratch({
      'in.txt': 'text',
      'main.mjs': `import { writeFile } from 'node:fs/promises';
        import { run } from ${module('toolchain/run.js')};
        import { runProgram } from ${module('terminal/program.js')};
        runProgram('main', () => ${write});`,
    });
    const { status, stderr } = await start(process.execPath, ['main.mjs'], { cwd }).ended;
    assert.equal(status, 2);
    assert.match(stderr, /^main: .*no space left on device.*make room.*\n$/);
  }
});

test('a full cache is named, with the remedy', () => {
  const error = Object.assign(new Error('no space'), { code: 'ENOSPC', path: '/cache/a' });
  assert.match(fullDiskText(error, '/cache'), /^the cache, \/cache, is full .*TWINTICK_CACHE/);
});
