import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import os from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import { builtInBundle } from '../../shell/builders/index.js';

const bundle = await builtInBundle({ suites: ['yield'], log: console.error });
const program = path.join(bundle, 'bench_yield');
const script = [path.join(bundle, 'bench.js'), 'yield'];
const native = [program];
const node = [process.execPath, ...script];
const nativeWithin = (megabytes) => [
  'sh',
  '-c',
  `ulimit -v ${Math.floor((megabytes * 1e6) / 1024)} && exec "$0" "$@"`,
  program,
];

const LABELS = [
  'Duration (ms)        :',
  'Number of processors :',
  'Number of threads    :',
  'Total Operations(ops):',
  'Ops per second       :',
  'ns per ops           :',
  'Ops per threads      :',
  'Ops per procs        :',
  'Ops/sec/procs        :',
  'ns per ops/procs     :',
  'Fewest ops per thread:',
  'Most ops per thread  :',
];

function spawn([command, ...first], flags) {
  const args = [...first, 'classic', ...flags.split(' ')];
  return spawnSync(command, args, { encoding: 'utf8', timeout: 60_000 });
}

/** Checks the lines, and returns their values by label. */
function classic(target, flags) {
  const { status, stdout, stderr } = spawn(target, flags);
  assert.equal(status, 0, stderr);
  const [starting, done, ...lines] = stdout.trimEnd().split('\n');
  assert.deepEqual([starting, done], ['Starting', 'Done']);
  assert.deepEqual(
    lines.map((line) => line.slice(0, LABELS[0].length)),
    LABELS,
  );
  return Object.fromEntries(
    lines.map((line) => line.split(':')).map(([label, value]) => [label.trim(), Number(value)]),
  );
}

function assertRefused(target, flags, message) {
  const { status, stdout, stderr } = spawn(target, flags);
  assert.equal(status, 2, `${flags}: ${stderr}`);
  assert.match(stderr, message);
  assert.equal(stderr.trim().split('\n').length, 1, stderr);
  assert.doesNotMatch(stdout, /Done/);
}

function assertNear(actual, expected) {
  assert.ok(Math.abs(actual - expected) <= 0.01 + expected * 1e-3, `${actual} is not ${expected}`);
}

const cores = Math.min(2, os.availableParallelism());
const CASES = [
  ['natively', native, 'coroutine', 1],
  ['natively', native, 'coroutine', 3],
  ['natively', native, 'fiber', 1],
  ['natively', native, 'fiber', 3],
  ['natively', native, 'os_thread', cores],
  ['under Node', node, 'coroutine', 1],
  ['under Node', node, 'coroutine', 3],
  ['under Node', node, 'fiber', 1],
];

for (const [where, target, kind, processors] of CASES) {
  const flags = `--kind ${kind} -p ${processors} -t 14`;

  test(`classic ${flags} -i counts exactly, and its figures agree, ${where}`, () => {
    const found = classic(target, `${flags} -i 3000`);
    const ns = found['Duration (ms)'] * 1e6;
    assert.equal(found['Number of processors'], processors);
    assert.equal(found['Number of threads'], 14);
    assert.equal(found['Total Operations(ops)'], 42_000);
    assert.equal(found['Ops per threads'], 3000);
    assert.equal(found['Ops per procs'], 42_000 / processors);
    assert.equal(found['Fewest ops per thread'], 3000);
    assert.equal(found['Most ops per thread'], 3000);
    assertNear(found['Ops per second'], (42_000 / ns) * 1e9);
    assertNear(found['Ops/sec/procs'], (42_000 / ns / processors) * 1e9);
    assertNear(found['ns per ops'], ns / 42_000);
    assertNear(found['ns per ops/procs'], (ns / 42_000) * processors);
  });

  test(`classic ${flags} -d runs for a fraction of a second and starves nobody, ${where}`, () => {
    const found = classic(target, `${flags} -d 0.15`);
    assert.ok(found['Duration (ms)'] >= 149.9 && found['Duration (ms)'] < 3000);
    const [fewest, most] = [found['Fewest ops per thread'], found['Most ops per thread']];
    assert.ok(fewest > 1 && fewest <= found['Ops per threads'] && found['Ops per threads'] <= most);
    if (processors === 1) assert.ok(most - fewest <= 1, `${fewest} to ${most}`);
  });
}

test('classic has one thread and one processor by default, and allows idle processors', () => {
  const found = classic(native, '-i 1');
  assert.deepEqual([found['Number of processors'], found['Number of threads']], [1, 1]);
  assert.equal(
    classic(native, '--nprocs 8 --nthreads 2 --iterations 5')['Total Operations(ops)'],
    10,
  );
});

test('a million coroutines run in 400 MB of address space', () => {
  assert.equal(classic(nativeWithin(400), '-t 1000000 -i 3')['Total Operations(ops)'], 3e6);
});

test('100,000 fibers run, natively and under Node', () => {
  for (const target of [native, node]) {
    assert.equal(classic(target, '--kind fiber -t 100000 -i 2')['Total Operations(ops)'], 2e5);
  }
});

test('classic refuses bad flags and what is past its limits', () => {
  assertRefused(native, '-d 1 -i 1', /--duration and --iterations/);
  assertRefused(native, '-d 0', /--duration/);
  assertRefused(native, '-i 0', /--iterations/);
  assertRefused(native, '-p 0', /--nprocs/);
  assertRefused(native, '-p 257', /--nprocs/);
  assertRefused(native, '-t 4000001', /--nthreads/);
  assertRefused(native, '--kind goroutine', /--kind/);
  assertRefused(native, '-t 1000000 -i 1000000000000', /past the limit/);
  assertRefused(native, '--kind fiber -t 250001', /limit of 250000/);
  assertRefused(native, '--kind os_thread -t 10001', /limit of 10000/);
});

test('classic refuses what wasm cannot run, with the reason', () => {
  assertRefused(node, '--kind os_thread -t 500 -i 1', /sched_yield/);
  assertRefused(node, '--kind fiber -p 2 -i 1', /Asyncify/);
});

test('classic refuses when memory or threads run out', () => {
  assertRefused(nativeWithin(200), '-t 4000000 -i 1', /not enough memory for 4000000 coroutines/);
  // The counters fit, and the frames do not.
  assertRefused(nativeWithin(200), '-t 1000000 -i 1', /not enough memory for 1000000 coroutines/);
  assertRefused(nativeWithin(200), '--kind fiber -t 100000 -i 1', /not enough memory/);
  assertRefused(nativeWithin(200), '--kind os_thread -t 5000 -i 1', /cannot be started/);
  assertRefused(nativeWithin(50), '-p 256 -i 1', /256 processors cannot be started/);
});
