import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import { builtInBundle } from '../../shell/builders/index.js';
import { packageRoot } from '../../shell/toolchain/toolchain.js';
import { runIn } from '../support/bundle.js';
import { scratch } from '../support/scratch.js';

const bundle = await builtInBundle({ suites: ['yield'], log: console.error });
const twoCores = os.availableParallelism() > 1;

const resultsOf = (program, ...args) =>
  JSON.parse(runIn(bundle, program, [...args, '--samples', '2', '--format', 'json']));

/** Rows that each of native, Node, Chromium and Firefox runs (+), skips (-) or may lack (?). */
const ROWS = {
  'yield/coroutine/1/100': '++++',
  'yield/coroutine/2/100': twoCores ? '++++' : '????',
  'yield/fiber/1/100': '++++',
  'yield/fiber/2/100': twoCores ? '+---' : '----',
  'yield/fiber_jspi/1/10': '-?+?',
  'yield/os_thread/1/100': '+---',
  'yield/cycle/2/100': twoCores ? '++++' : '????',
  'yield/churn/2/100': twoCores ? '++++' : '????',
  'yield/transfer/2/100': twoCores ? '++++' : '????',
  'yield/event_loop/microtask': '-+++',
  'yield/event_loop/message_channel': '-+++',
  'yield/event_loop/set_timeout': '-+++',
  'yield/event_loop/scheduler_yield': '--+?',
  'yield/event_loop/set_immediate': '-+--',
  'yield/jspi': '-?+?',
};
const TARGETS = ['native', 'node', 'chromium', 'firefox'];

test('every variant runs on every target that has it, with equal checksums', () => {
  const out = path.join(scratch(), 'results.json');
  const args = ['run', bundle, '--targets', TARGETS.join(), '--rounds', '1', '--samples', '2'];
  const { status, stderr } = spawnSync(
    process.execPath,
    [
      path.join(packageRoot, 'shell/twintick.js'),
      ...args,
      ...['--filter', `^(${Object.keys(ROWS).join('|')})$`, '--out', out],
    ],
    { encoding: 'utf8', timeout: 300_000 },
  );
  assert.equal(status, 0, stderr);
  const { measurements } = JSON.parse(fs.readFileSync(out, 'utf8'));
  const find = (benchmark, target) =>
    measurements.find((each) => each.benchmark === benchmark && each.target === target);

  for (const [benchmark, expected] of Object.entries(ROWS)) {
    const checksums = new Set();
    TARGETS.forEach((target, index) => {
      const { status, message, rounds } = find(benchmark, target);
      const allowed = { '+': ['ok'], '-': ['skipped'], '?': ['ok', 'skipped'] }[expected[index]];
      assert.ok(allowed.includes(status), `${benchmark} on ${target}: ${status}, ${message}`);
      if (status === 'ok') {
        assert.match(rounds[0].checksum, /^[0-9a-f]{16}$/);
        checksums.add(rounds[0].checksum);
      } else {
        assert.ok(message.length > 10, `${benchmark} on ${target} gives no reason`);
      }
    });
    assert.ok(checksums.size <= 1, benchmark);
  }

  assert.match(find('yield/fiber/2/100', 'node').message, /Asyncify/);

  // The first timers of a chain come at once, and must not be in the figure.
  for (const target of ['chromium', 'firefox']) {
    const { samples } = find('yield/event_loop/set_timeout', target).rounds[0];
    assert.ok(
      samples.elapsed_ns.every((ns, index) => ns / samples.iterations[index] > 2e6),
      target,
    );
  }
});

test('the sweeps run natively, but for those with more processors than there are cores', () => {
  const filter = [
    '--filter',
    '^yield/(coroutine|fiber|os_thread|cycle|churn|transfer)/',
    '--iterations',
    '1',
  ];
  const { measurements } = resultsOf('bench_yield', ...filter);
  assert.ok(measurements.length > 20);
  for (const { benchmark, status, message } of measurements) {
    const fits = Number(benchmark.split('/')[2]) <= os.availableParallelism();
    assert.ok(status === 'ok' || (!fits && /cores/.test(message)), `${benchmark}: ${message}`);
  }
});

/** The sum of the first rolls of the workloads' generator, worked out apart from the C++. */
function sumOfRolls(seed, rolls, sides) {
  let state = (BigInt(seed) * 2654435761n) % 2n ** 32n;
  let sum = 0n;
  for (let roll = 0; roll < rolls; roll++) {
    state = (state * 1664525n + 1013904223n) % 2n ** 32n;
    sum += (state * BigInt(sides)) >> 32n;
  }
  return sum;
}

test('cycle, churn and transfer count their quotas, and choose what their seeds say', () => {
  const counts = (each) => ((10n * each) << 32n) + (each << 16n) + each;
  const picks = Array.from({ length: 10 }, (_, thread) => sumOfRolls(thread, 256, 5));
  const expected = {
    cycle: counts(128n),
    churn: picks.reduce((sum, each) => sum + each, counts(256n)),
    // Thread 0 leads first, and the last one named never does.
    transfer: counts(16n) + sumOfRolls(0, 15, 10),
  };
  const filter = `^yield/(cycle|churn|transfer)/${twoCores ? '[12]' : 1}/10$`;
  const args = ['--filter', filter, '--iterations', '1'];
  for (const results of [resultsOf('bench_yield', ...args), resultsOf('bench.js', ...args)]) {
    assert.equal(results.measurements.length, twoCores ? 5 : 2);
    for (const { benchmark, rounds } of results.measurements) {
      assert.equal(BigInt(`0x${rounds[0].checksum}`), expected[benchmark.split('/')[1]], benchmark);
    }
  }
});

test('in churn nearly every wait sleeps, and only those are iterations', () => {
  const args = ['--filter', '^yield/churn/1/100$', '--iterations', '100000'];
  const [slept] = resultsOf('bench_yield', ...args).measurements[0].rounds[0].samples.iterations;
  assert.ok(slept > 95_000 && slept < 100_000, `${slept}`);
});

test('Asyncify rewrites so little that its module is no larger than the plain one', () => {
  const bytes = (variant) => fs.statSync(path.join(bundle, `wasm/yield.${variant}.wasm`)).size;
  assert.ok(bytes('asyncify') < 1.05 * bytes('plain'), `${bytes('asyncify')}, ${bytes('plain')}`);
});

function countersOf(results) {
  const { counters } = results.measurements[0].rounds[0];
  return Object.fromEntries(counters.map((counter) => [counter.name, counter]));
}

test('--counters sees the switches and the CPU time of threads that a benchmark starts', () => {
  const run = (row) => countersOf(resultsOf('bench_yield', '--filter', row, '--counters'));
  const threads = run('os_thread/1/100$');
  const coroutines = run('coroutine/1/100$');
  assert.ok(threads['Context switches'].value > 0.2 && threads['Context switches'].value < 2);
  assert.ok(coroutines['Context switches'].value < 0.01);
  // The measuring thread sleeps meanwhile, so this is the others' time.
  assert.ok(threads['CPU time'].value > 10 * coroutines['CPU time'].value);

  const instructions = coroutines['CPU instructions'];
  assert.equal(instructions.instrument, 'PMU Counter');
  if (instructions.reason) {
    assert.equal(instructions.value ?? null, null);
    assert.match(instructions.reason, /; /);
  } else {
    assert.ok(instructions.value > 5 && instructions.value < 200);
  }
});

test('under wasm every counter is absent, with the reason', () => {
  const args = ['yield', '--filter', 'coroutine/1/100$', '--counters'];
  const counters = Object.values(countersOf(resultsOf('bench.js', ...args)));
  assert.equal(counters.length, 8);
  for (const { value, reason } of counters) {
    assert.equal(value ?? null, null);
    assert.match(reason, /WebAssembly/);
  }
});
