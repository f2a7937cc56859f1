// Code that trips Emscripten's defaults, and the cap on memory.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { before, test } from 'node:test';
import { scratch, writeFiles } from '../support/scratch.js';
import { rowsOf, start } from '../support/twintick.js';
import { build, fixture, measure, TARGETS } from './suite.js';

const BRIEF = ['--samples', '1', '--iterations', '2'];
const MIB = 2 ** 20;

let bundle;
before(async () => {
  bundle = await build([fixture('demands.cpp')]);
});

test('what is ordinary natively works on every target, or names the cause', async () => {
  const temporary = `--env=TMPDIR=${scratch()}`;
  const run = await measure(bundle, TARGETS, [
    '--filter=^(works|deep)/',
    temporary,
    '--samples=1',
    '--iterations=20',
  ]);
  const answers = { array: 6, statics: 200, thread: 6, async: 7, print: 1, file: 42 };
  for (const target of TARGETS) {
    for (const [name, answer] of Object.entries(answers)) {
      const { checksum } = run.measured(`works/${name}`, target);
      assert.equal(parseInt(checksum, 16), answer, `${name} on ${target}`);
    }
    // How deep an engine lets calls go is its own choice.
    if (target === 'native' || run.row('deep/recursion', target).status === 'ok') {
      assert.equal(parseInt(run.measured('deep/recursion', target).checksum, 16), 100_000);
    } else {
      run.failed('deep/recursion', target, /stack overflow/);
    }
  }
  const { notes } = JSON.parse(fs.readFileSync(run.saved, 'utf8'));
  assert.deepEqual(notes.map((note) => /^(\S+) starts threads/.exec(note)?.[1]).sort(), [
    'works/async',
    'works/thread',
  ]);
});

test('without the threads variant, a thread costs its own cell', async () => {
  const copy = scratch();
  fs.cpSync(bundle, copy, { recursive: true });
  const manifest = JSON.parse(fs.readFileSync(path.join(copy, 'twintick.json'), 'utf8'));
  delete manifest.suites[0].wasm.threads;
  writeFiles(copy, { 'twintick.json': JSON.stringify(manifest) });
  const run = await measure(copy, ['node'], ['--filter=works/(async|array)', ...BRIEF]);
  run.failed('works/async', 'node', /thread could not be started.*--threads/);
  run.measured('works/array', 'node');
});

test('--memory caps each process, and the error says how to raise it', async () => {
  const filter = '--filter=^(fill|leak)/|large_file';
  const run = await measure(bundle, TARGETS, [filter, '--memory=64', ...BRIEF]);
  for (const target of TARGETS) {
    for (const name of ['fill/large', 'leak/new', 'leak/malloc', 'leak/thread']) {
      run.failed(name, target, /out of memory.* 64 MiB.*--memory/);
    }
    run.measured('fill/medium', target);
    if (target === 'native') run.measured('large_file', target);
    else run.failed('large_file', target, /files that it writes.* 64 MiB/);
  }
});

test("a row's peak memory is its own", async () => {
  const run = await measure(bundle, TARGETS, ['--filter=^fill/', '--memory=200', ...BRIEF]);
  const { measurements } = JSON.parse(fs.readFileSync(run.saved, 'utf8'));
  for (const target of TARGETS) {
    const peak = (name) =>
      measurements.find((each) => each.benchmark === name && each.target === target).rounds[0]
        .peak_memory_bytes / MIB;
    for (const [name, more] of [
      ['fill/medium', 39],
      ['fill/large', 99],
    ]) {
      const found = peak(name) - peak('fill/small');
      assert.ok(Math.abs(found - more) < 4, `${name} on ${target}: ${found} MiB more`);
    }
  }
});

test("a bundle's own programs take --memory too", async () => {
  const args = ['--filter=^fill/(large|small)', '--memory=64', '--format=csv', ...BRIEF];
  for (const program of ['bench', 'bench.js']) {
    const [large, small] = rowsOf((await start(path.join(bundle, program), args).ended).stdout);
    assert.match(large.message, /out of memory.* 64 MiB/, program);
    assert.equal(small.status, 'ok', program);
  }
});

test('by default the columns share half of the memory that is free', async () => {
  const folder = scratch({
    'endless.cpp': `#include <twintick/twintick.h>
// Nothing is touched, so this costs the machine no memory.
static void endless(twintick::State& state) {
  for (auto _ : state) while (true) twintick::keep(new char[64 << 20]);
}
TWINTICK_BENCHMARK("endless", endless);
`,
  });
  const run = await measure(path.join(folder, 'endless.cpp'), ['native', 'again=native'], BRIEF);
  for (const column of ['native', 'again']) {
    const [, cap] = /may allocate (\d+) MiB/.exec(run.row('endless', column).message);
    assert.ok(cap >= 256 && cap * MIB <= os.totalmem() / 4, `${cap} MiB`);
  }
});
