// Reading Google Benchmark's JSON, and the aggregates in ours.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { scratch } from '../support/scratch.js';
import { rowsOf, twintick } from '../support/twintick.js';

const row = (name, real_time, more) => ({
  name,
  run_type: 'iteration',
  threads: 1,
  iterations: 1000,
  real_time,
  cpu_time: real_time / 2,
  time_unit: 'ns',
  ...more,
});
const aggregate = (name, aggregate_name, time) =>
  row(`${name}_${aggregate_name}`, time, { run_type: 'aggregate', aggregate_name, iterations: 3 });
const file = (benchmarks, context = {}) => JSON.stringify({ context, benchmarks }, null, 2);

function run(command, texts, format) {
  const files = Object.fromEntries(texts.map((text, at) => [`${at}.json`, text]));
  return twintick([command, ...Object.keys(files), '--format', format], { cwd: scratch(files) });
}

async function csv(text, ...columns) {
  const { stdout, stderr } = await run('report', [text], 'csv');
  assert.notEqual(stdout, '', stderr);
  return rowsOf(stdout).map((each) => columns.map((column) => each[column]).join());
}

test('repetitions become rounds, and aggregates count only where they stand alone', async () => {
  const text = file([
    row('a', 10),
    row('b', 2, { time_unit: 'ms' }),
    row('a', 30),
    row('a', 14),
    aggregate('a', 'mean', 18),
    aggregate('c', 'mean', 8),
    aggregate('c', 'median', 7),
    aggregate('c', 'stddev', 1),
    row('old', 5, { run_type: undefined }),
    row('old_stddev', 1, { run_type: undefined }),
    row('b', 9, { family_index: 7 }),
  ]);
  assert.deepEqual(await csv(text, 'benchmark', 'target', 'rounds', 'median_ns', 'cpu_ns'), [
    'a,native,3,14,7',
    'b,native,1,2000000,1000000',
    'c,native,1,7,3.5',
    'old,native,1,5,2.5',
    'b #2,native,1,9,4.5',
  ]);
});

test('what Google Benchmark writes that is not JSON is read too', async () => {
  const text = file([row('NaN', 1e9, { bad: 1, worse: 2, items_per_second: 5e8, label: 'x' })])
    .replace('"bad": 1', '"bad": -NaN, "threads": 8.0e+00')
    .replace('"worse": 2', '"worse": Infinity');
  const columns = ['benchmark', 'counter:bad', 'counter:threads', 'items_per_second', 'label'];
  for (const saved of [text, `\ufeff${text.replaceAll('\n', '\r\n')}`]) {
    assert.deepEqual(await csv(saved, ...columns), ['NaN,,8,500000000,x']);
  }
});

test('failed and skipped rows have no time', async () => {
  const text = file([
    row('a', 5),
    row('a', 0, { error_occurred: true, error_message: 'no input' }),
    row('b', 0, { skipped: true, skip_message: 'no AVX' }),
    row('c', null, { iterations: 0 }),
  ]);
  assert.deepEqual(await csv(text, 'status', 'median_ns', 'message'), [
    'error,,no input',
    'skipped,,no AVX',
    'error,,the benchmark ran no iteration',
  ]);
});

test('a history may cross version 1.9, and a regression still shows', async () => {
  const rounds = (name, ns, more) =>
    Array.from({ length: 10 }, (_, at) => row(name, ns * (1 + at / 1000), more));
  const before = file([...rounds('t/threads:4', 25, { threads: 4 }), ...rounds('s', 10)]);
  const after = file([...rounds('t/threads:4', 100, { threads: 4 }), ...rounds('s', 20)], {
    library_version: 'v1.10.0-3-gabc',
  });
  const { status, stdout } = await run('compare', [before, after], 'csv');
  const verdicts = rowsOf(stdout).map(({ benchmark, verdict }) => `${benchmark} ${verdict}`);
  assert.deepEqual([status, verdicts], [1, ['s regressed', 't/threads:4 unchanged']]);
});

test('it can be saved as results, with its date in UTC', async () => {
  for (const date of ['2024-03-01T01:30:07+02:00', '2024-02-29 20:00:07-0330']) {
    const { stdout } = await run('report', [file([row('a', 10)], { date })], 'json');
    assert.equal(JSON.parse(stdout).created, '2024-02-29T23:30:07Z');
    assert.equal((await run('report', [stdout], 'json')).stdout, stdout);
  }
});

test('a broken file is refused with the place of the fault', async () => {
  for (const [text, cause] of [
    [file([row('a', -1)]), /benchmarks\[0\]\.real_time is -1/],
    [file([row('a', 1, { time_unit: 'min' })]), /benchmarks\[0\]\.time_unit is "min"/],
    [file([{ name: 'a' }]), /benchmarks\[0\] lacks "iterations"/],
    [file([row('a', 1)]).slice(0, -20), /cut short/],
    [file([]), /no benchmark/],
  ]) {
    const { status, stderr } = await run('report', [text], 'table');
    assert.equal(status, 2);
    assert.match(stderr, cause);
  }
});

test('--format gbench has the aggregates of the rounds, counters included', async () => {
  const rounds = [2, 4, 12].map((ns) => row('a', ns, { hits: 10 * ns }));
  const { stdout } = await run('report', [file([...rounds, row('once', 1)])], 'gbench');
  const aggregates = JSON.parse(stdout).benchmarks.filter((each) => each.run_type === 'aggregate');
  const shown = ({ name, run_name, aggregate_unit, iterations, real_time, hits }) =>
    [name, run_name, aggregate_unit, iterations, real_time.toFixed(3), hits.toFixed(3)].join(' ');
  assert.deepEqual(aggregates.map(shown), [
    'a_mean a time 3 6.000 60.000',
    'a_median a time 3 4.000 40.000',
    'a_stddev a time 3 5.292 52.915',
    'a_cv a percentage 3 0.882 0.882',
  ]);
});
