// A live comparison, from two source files to the exit status. The benchmarks state their own
// times, so no verdict depends on the machine.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { scratch } from '../support/scratch.js';
import { rowsOf, twintick } from '../support/twintick.js';

/** Each row is its name and a C++ expression for its nanoseconds. */
const suite = (rows) => `
  #include <benchmark/benchmark.h>
  static void takes(benchmark::State& state, double ns) {
    for (auto _ : state) state.SetIterationTime(ns * 1e-9);
  }
  ${Object.entries(rows)
    .map(([name, ns]) => `BENCHMARK_CAPTURE(takes, ${name}, ${ns})->UseManualTime();`)
    .join('\n')}
  BENCHMARK_MAIN();`;

const cwd = scratch({
  'old.cpp': suite({ same: 1000, slower: 1000, faster: 1000, slight: 1000, wasm: 1000, gone: 1 }),
  'new.cpp': suite({
    same: 1000,
    slower: 1250,
    faster: 500,
    slight: 1030,
    wasm: 'sizeof(void*) == 4 ? 2000 : 1000',
    fresh: 1,
  }),
});

async function compare(...args) {
  const counts = ['--samples', '3', '--iterations', '10', '--format', 'csv'];
  const run = await twintick(['compare', 'old.cpp', 'new.cpp', ...counts, ...args], { cwd });
  assert.ok(run.stdout, run.stderr);
  const rows = rowsOf(run.stdout);
  const verdicts = rows.map(({ benchmark, target, verdict, ratio }) =>
    [benchmark.split('/')[1], target, verdict, ratio && (+ratio).toFixed(2)].join(' ').trim(),
  );
  return { ...run, rows, verdicts };
}

test('every verdict is reached, a regression by fresh rounds, and the saved file agrees', async () => {
  const { status, stdout, rows, verdicts } = await compare('--targets=native,node', '--out=r.json');
  const onBoth = (name, verdict) => [`${name} native ${verdict}`, `${name} node ${verdict}`];
  assert.deepEqual(verdicts, [
    'wasm node regressed 2.00',
    ...onBoth('slower', 'regressed 1.25'),
    ...onBoth('slight', 'unchanged 1.03'),
    ...onBoth('same', 'unchanged 1.00'),
    'wasm native unchanged 1.00',
    ...onBoth('faster', 'improved 0.50'),
    ...onBoth('fresh', 'added'),
    ...onBoth('gone', 'removed'),
  ]);
  assert.equal(status, 1);
  assert.equal(rows[0].pairing, 'paired');
  assert.match(rows[0].message, /confirmed in \d+ fresh rounds/);
  const saved = await twintick(['report', 'r.json', '--format', 'csv'], { cwd });
  assert.deepEqual([saved.status, saved.stdout], [1, stdout]);
});

test('the margin decides what passes', async () => {
  const wide = await compare('--targets=native', '--filter=slower', '--margin=30');
  assert.deepEqual([wide.status, wide.verdicts], [0, ['slower native unchanged 1.25']]);
  const narrow = await compare('--targets=native', '--filter=slight', '--margin=1');
  assert.deepEqual([narrow.status, narrow.verdicts], [1, ['slight native regressed 1.03']]);
});

test('shards join to the verdicts of one comparison, and a missing one fails', async () => {
  const options = ['--targets=native', '--allow=removed'];
  const whole = await compare(...options);
  const files = ['1.json', '2.json', '3.json'];
  const statuses = [];
  for (const [index, file] of files.entries())
    statuses.push((await compare(...options, `--shard=${index + 1}/3`, `--out=${file}`)).status);
  assert.deepEqual(statuses, [0, 1, 0]);
  const report = (...args) => twintick(['report', ...args, '--format=csv'], { cwd });
  const joined = await report(...files.toReversed());
  const verdicts = ({ stdout }) =>
    rowsOf(stdout).map((row) => [row.benchmark, row.verdict, row.ratio, row.old_ns, row.new_ns]);
  assert.deepEqual([joined.status, verdicts(joined)], [1, verdicts(whole)]);

  const lacking = await report('1.json', '3.json');
  assert.equal(lacking.status, 1);
  assert.match(lacking.stderr, /Shard 2 of 3 is missing/);
  for (const shard of ['0/3', '4/3', '1', 'a/b', '1/1001']) {
    const { status, stderr } = await twintick(['run', 'old.cpp', '--shard', shard], { cwd });
    assert.deepEqual([status, /is not I\/N/.test(stderr)], [2, true], shard);
  }
});

test('shards of a run keep their reference, and those against saved results their rows', async () => {
  const quick = ['--targets=native', '--samples=2', '--iterations=10', '--rounds=4'];
  const call = async (...args) => {
    const { stdout, stderr } = await twintick([...args, '--format=csv'], { cwd });
    assert.ok(stdout, stderr);
    return rowsOf(stdout).map((row) => [row.benchmark, row.ratio, row.verdict].join());
  };
  for (const command of [
    ['run', 'old.cpp', '--relative-to=takes/gone/manual_time'],
    ['compare', 'whole-run.json', 'new.cpp'],
  ]) {
    const whole = await call(...command, ...quick, `--out=whole-${command[0]}.json`);
    for (const at of [1, 2])
      await call(...command, ...quick, `--shard=${at}/2`, `--out=${at}.json`);
    assert.deepEqual((await call('report', '1.json', '2.json')).sort(), whole.sort());
  }
});
