import assert from 'node:assert/strict';
import path from 'node:path';
import { before, test } from 'node:test';
import { manifestOf } from '../support/bundle.js';
import { scratch } from '../support/scratch.js';
import { rowsOf, start, twintick } from '../support/twintick.js';
import { build, fixture, measure, TARGETS } from './suite.js';

const SOURCES = [fixture('own_main.cpp'), fixture('own_main_other.cpp')];
const LATER = [
  ['later/manual_time', 2e6],
  ['later/manual_time #2', 3e6],
];
const timesOf = (rows) => rows.map((row) => [row.benchmark, Math.round(row.time_ns)]);

/** The function that ran under each name. */
function assertToldApart(run, target) {
  assert.equal(run.measured('own_main.cpp:same/iterations:100', target).label, 'here');
  assert.equal(run.measured('own_main_other.cpp:same/iterations:100', target).label, 'there');
}

let bundle;
before(async () => (bundle = await build(SOURCES)));
const alone = (...args) => start(path.join(bundle, 'bench'), args).ended;
const variantsOf = (folder) => Object.keys(manifestOf(folder).suites[0].wasm).sort();

test('a main of its own, and Threads, work on every target', async () => {
  assert.deepEqual(variantsOf(bundle), ['plain', 'threads']);
  const run = await measure(bundle, TARGETS, ['--samples', '2']);
  const perCpu = run.rows.find(({ benchmark }) => benchmark.startsWith('per_cpu')).benchmark;
  for (const target of TARGETS) {
    assert.equal(run.measured('local/grey/repeats:2', target).label, 'grey');
    assert.equal(run.measured('meet/iterations:100/threads:3', target)['counter:threads'], '3');
    run.measured(perCpu, target);
    run.failed('fails', target, /^as it should$/);
    if (target === 'native') run.measured('undeclared_thread/iterations:1', target);
    else run.failed('undeclared_thread/iterations:1', target, /--threads/);
    assertToldApart(run, target);
    assert.deepEqual(timesOf(LATER.map(([name]) => run.measured(name, target))), LATER);
  }
  assert.equal(run.rows.length, 9 * TARGETS.length);
  assert.equal(run.status, 1);
  const { benchmarks } = JSON.parse(
    (await twintick(['report', run.saved, '--format=gbench'])).stdout,
  );
  const threadsOf = (prefix) => benchmarks.find(({ name }) => name.startsWith(prefix)).threads;
  assert.deepEqual([threadsOf('meet/'), threadsOf('local/')], [3, 1]);
});

test('with --threads, code may start threads that it has not declared', async () => {
  const threaded = await build(SOURCES.toReversed(), { threads: true });
  assert.deepEqual(variantsOf(threaded), ['threads']);
  const run = await measure(threaded, TARGETS, ['--samples', '2', '--filter', 'undeclared|^same']);
  for (const target of TARGETS) {
    assertToldApart(run, target);
    assert.equal(run.measured('undeclared_thread/iterations:1', target)['counter:answer'], '42');
  }
});

test("later rounds get the program's own options too", async () => {
  const run = await alone('--filter', 'local', '--samples=2', '--format', 'csv', '--colour=teal');
  const rows = rowsOf(run.stdout).map((row) => [row.benchmark, row.status, row.rounds]);
  assert.deepEqual(rows, [['local/teal/repeats:2', 'ok', '2']]);
  assert.equal(run.status, 0);
});

test('the command line replaces a filter that main sets before Initialize', async () => {
  const run = await measure(bundle, ['native', 'node'], ['--samples=2', '--filter=optional/3']);
  const row = ['optional/3/manual_time', 3e6];
  assert.deepEqual(timesOf(run.rows), [row, row]);
  const list = async (...args) => (await alone('--benchmark_list_tests', ...args)).stdout;
  assert.doesNotMatch(await list(), /optional/);
  assert.equal(await list('--benchmark_filter=^opt'), `optional/2/manual_time\n${row[0]}\n`);
});

test('by itself the program reports each of its runs, and saves them all', async () => {
  const saved = path.join(scratch(), 'results.json');
  const run = await alone('--filter=^later', '--rounds=2', '--format=csv', '--out', saved);
  assert.equal(run.status, 0);
  assert.doesNotMatch(run.stderr, /no benchmark matches/);
  const reports = run.stdout.split(/^(?=benchmark,)/m);
  assert.deepEqual(timesOf(reports.flatMap(rowsOf)), LATER);
  const rows = rowsOf((await alone('report', saved, '--format=csv')).stdout);
  assert.deepEqual(timesOf(rows), LATER);
  assert.deepEqual(
    rows.map(({ rounds }) => rounds),
    ['2', '2'],
  );
});

test('a failure gives exit 1 although main returns 0, and main runs to its end', async () => {
  const run = await alone('--benchmark_filter=fails');
  assert.equal(run.status, 1);
  assert.match(run.stdout, /as it should/);
  assert.match(run.stderr, /main goes on\nstatic objects are destroyed\n$/);
});

test('bad usage gives exit 2', async () => {
  for (const [argument, complaint] of [
    ['--samples=none', /--samples: 'none' is not/],
    ['--filter=left_out', /left_out/],
    ['--filter', /--filter/],
    ['--shade=teal', /unknown argument '--shade=teal'/],
  ]) {
    const run = await alone(argument);
    assert.deepEqual([run.status, run.stdout], [2, ''], argument);
    assert.match(run.stderr, complaint);
  }
});

test('--help and report pass through, and notes are saved', async () => {
  assert.match((await alone('--help')).stdout, /--benchmark_filter/);
  const saved = path.join(scratch(), 'results.json');
  const run = await alone('--filter=local', '--benchmark_color=no', '--samples=2', '--out', saved);
  for (const note of ['palette: muted', '--benchmark_color has no']) {
    assert.equal(run.stdout.split(note).length, 2, note);
  }
  assert.equal((await alone('report', saved)).stdout, run.stdout);
});
