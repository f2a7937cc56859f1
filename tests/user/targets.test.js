// One suite, built once, on all four targets.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import { before, test } from 'node:test';
import { scratch } from '../support/scratch.js';
import { rowsOf, twintick, whyNoBun } from '../support/twintick.js';
import { build, fixture, measure, TARGETS } from './suite.js';

let bundle;
before(async () => {
  const page = fs.readFileSync(new URL('../../docs/writing.md', import.meta.url), 'utf8');
  const examples = [...page.matchAll(/^```cpp\n(.*?)^```/gms)].map(([, code]) => code).join('');
  process.chdir(scratch({ 'input/number.txt': '12345\n', 'examples.cpp': examples }));
  const fixtures = ['barriers.cpp', 'ordinary.cpp', 'awkward.cpp', 'failures.cpp'].map(fixture);
  bundle = await build([...fixtures, 'examples.cpp'], { data: ['input/number.txt'] });
});

test('barriers hold for inputs and results, of every kind, through both APIs', async () => {
  const targets = whyNoBun ? TARGETS : [...TARGETS, 'bun'];
  const run = await measure(bundle, targets, ['--filter', '^barrier/', '--samples', '3']);
  for (const target of targets) {
    const cost = (name) => Number(run.measured(`barrier/${name}`, target).min_ns);
    // Without a chain the processor overlaps iterations, but not twenty of them.
    const least = cost('chained') / 20;
    assert.ok(cost('unprotected') < least, target);
    const uses = ['scalar', 'pointer', 'object'].flatMap((kind) => [
      `input/${kind}`,
      `result/${kind}`,
    ]);
    for (const use of [...uses, 'input/clobbered', 'result/overwritten']) {
      for (const name of [`ours/${use}`, `google/${use}`]) {
        assert.ok(cost(name) > least, `${name} on ${target}: ${cost(name)} ns, under ${least}`);
      }
    }
  }
});

test('ordinary code runs', async () => {
  const run = await measure(bundle, TARGETS, [
    '--filter=^ordinary/',
    '--samples=1',
    '--memory=3000',
  ]);
  const answers = {
    exception: 4,
    gigabytes: 5,
    vector: 6,
    stack: 7,
    recursion: 5000,
    output: 8,
    data: 12345,
  };
  for (const target of TARGETS) {
    for (const [name, answer] of Object.entries(answers)) {
      const { checksum } = run.measured(`ordinary/${name}`, target);
      assert.equal(parseInt(checksum, 16), answer, `${name} on ${target}`);
    }
  }
  assert.equal(run.rows.length, 7 * TARGETS.length);
  assert.match(run.stderr, /a,line,through,cout/);
  assert.equal(run.status, 0);
});

test('awkward benchmarks get a true figure or a warning', async () => {
  const run = await measure(bundle, TARGETS, ['--filter', '^awkward/']);
  for (const target of TARGETS) {
    const row = (name) => run.measured(`awkward/${name}`, target);
    assert.ok(row('setup').min_ns > 10 && row('setup').min_ns < 10_000, target);
    assert.ok(row('long_pauses').min_ns > 10_000 && row('long_pauses').min_ns < 3e6, target);
    assert.match(row('short_pauses').warnings, /pause_cost/, target);
    assert.match(row('growing').warnings, /count_dependent/, target);
    assert.match(row('empty').warnings, /near_empty_loop/, target);
    assert.doesNotMatch(row('setup').warnings, /unoptimised/, target);
  }
});

test('a body of over a second is run only a few times', async () => {
  const run = await measure(bundle, ['native', 'node'], ['--filter', '^slow/', '--timeout', '8']);
  for (const target of ['native', 'node']) {
    const { min_ns, warnings } = run.measured('slow/body', target);
    assert.ok(min_ns > 1.09e9 && min_ns < 2.2e9, `${target}: ${min_ns}`);
    assert.match(warnings, /few_samples/);
  }
});

test('a crash costs one row, which names the cause', async () => {
  const run = await measure(bundle, TARGETS, ['--filter', '^crash/', '--samples', '1']);
  for (const target of TARGETS) {
    const native = target === 'native';
    const causes = {
      throw: /no such key/,
      abort: /abort/i,
      assert: /hidden\(1\) == 2/,
      segfault: native ? /segmentation fault|SIGSEGV/i : /out of bounds/,
      trap: native ? /illegal instruction|SIGILL|SIGTRAP/i : /unreachable/,
      large_frames: /stack overflow/,
      small_frames: /stack overflow/,
      memory: /out of memory/,
      exit: /exit\(0\)/,
    };
    for (const [name, cause] of Object.entries(causes)) run.failed(`crash/${name}`, target, cause);
    run.measured('crash/none', target);
    if (native) run.measured('crash/only_wasm', target);
    else run.failed('crash/only_wasm', target, /abort/);
  }
  assert.equal(run.status, 1);
  assert.deepEqual(
    rowsOf((await twintick(['report', run.saved, '--format=csv'])).stdout),
    run.rows,
  );
});

test('an endless loop costs one row', async () => {
  const run = await measure(bundle, TARGETS, ['--filter=^hang/', '--samples=1', '--timeout=2']);
  for (const target of TARGETS) {
    run.failed('hang/endless', target, /--timeout/);
    run.measured('hang/none', target);
  }
  assert.equal(run.status, 1);
});

test('odd reports and misuse', async (t) => {
  const targets = ['native', 'node'];
  const run = await measure(bundle, targets, ['--filter', '^(odd|misuse)/', '--samples', '1']);
  const saved = async (format) =>
    (await twintick(['report', run.saved, '--format', format])).stdout;

  await t.test('a checksum that differs shows both values', () => {
    run.failed('odd/checksum', 'node', /(?=.*\b00000000ffffffff\b).*\bffffffffffffffff\b/);
  });

  await t.test('a name that is registered twice gives two rows', () => {
    for (const target of targets) {
      for (const name of ['odd/twice', 'odd/twice #2']) run.measured(name, target);
    }
  });

  await t.test('counters that are no numbers leave every format valid', async () => {
    const { benchmarks } = JSON.parse(await saved('gbench'));
    for (const target of targets) {
      const row = run.measured('odd/counters', target);
      assert.ok(!row['counter:nan'] && !row['counter:inf']);
      assert.equal(row['counter:half'], '0.5');
      const { nan, inf, half } = benchmarks.find((b) => b.name === `odd/counters/target:${target}`);
      assert.deepEqual([nan, inf, half], [null, null, 0.5]);
    }
  });

  await t.test('a message comes back as it was written', async () => {
    const message = String.raw`c:\new "x"`;
    for (const target of targets) assert.equal(run.row('odd/message', target).message, message);
    const { left_out } = JSON.parse(await saved('gbench')).context;
    assert.equal(left_out.find((row) => row.benchmark === 'odd/message').message, message);
    assert.ok((await saved('table')).includes(message));
  });

  await t.test("misuse of Google Benchmark's interface is an error row", async () => {
    const causes = {
      no_argument: /range\(0\) but has 0 arguments/,
      left_early: /left its loop early/,
      empty_batch: /KeepRunningBatch\(0\)/,
      error_in_loop: /^gave up$/,
      backwards: /from 9 to 1 is empty/,
      multiplier: /multiplier 1/,
      step: /step 0/,
      huge: /over 100000 values/,
      iterations: /Iterations\(-1\)/,
    };
    for (const target of targets) {
      for (const [name, cause] of Object.entries(causes))
        run.failed(`misuse/${name}`, target, cause);
      const { status, message } = run.row('misuse/skipped', target);
      assert.deepEqual([status, message], ['skipped', 'not today']);
      run.measured('misuse/early_pause', target);
    }
    assert.match(await saved('table'), /PauseTiming and ResumeTiming have no effect/);
  });
});

test('the examples of docs/writing.md run', async () => {
  const filter = '--filter=^(count_spaces/|parse/|timeout$)';
  const run = await measure(bundle, ['native', 'node'], [filter, '--samples=1']);
  for (const target of ['native', 'node']) {
    assert.equal(parseInt(run.measured('count_spaces/4096', target).checksum, 16), 4096);
    run.measured('parse/3.14159e10', target);
  }
  assert.equal(run.row('timeout', 'native').status, 'skipped');
  assert.ok(run.measured('timeout', 'node').min_ns > 1e5);
});
