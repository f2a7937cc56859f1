import assert from 'node:assert/strict';
import { test } from 'node:test';
import { builtInBundle } from '../../shell/builders/index.js';
import { runIn } from '../support/bundle.js';

const bundle = await builtInBundle({
  suites: ['ffis', 'bits'],
  variants: ['native', 'plain'],
  log: console.error,
});

const WAYS = {
  natively: (suite, args) => runIn(bundle, `bench_${suite}`, ['classic', ...args.split(' ')]),
  'under Node': (suite, args) => runIn(bundle, 'bench.js', [suite, 'classic', ...args.split(' ')]),
};

function usageError(pattern) {
  return ({ status, stdout, stderr }) => {
    assert.deepEqual({ status, stdout }, { status: 2, stdout: '' });
    assert.match(stderr, /^.*\n$/);
    assert.match(stderr, pattern);
    return true;
  };
}

const counterIn = (output) => Number(/ Counter: (-?\d+)\.$/m.exec(output)[1]);

for (const [way, classic] of Object.entries(WAYS)) {
  const calls = ['direct', 'pointer', ...(way === 'natively' ? [] : ['js_import'])];

  test(`ffis classic prints the original's lines ${way}`, () => {
    const output = classic('ffis', '--runs 3 --calls 1000');
    assert.deepEqual(output.replace(/\d+\.\d{6}(?!\d)/g, 'T').split('\n'), [
      ...[1, 2, 3].map((run) => `Run ${run}: T msecs.`),
      'Total: 3 runs, avg. T msecs per run. Counter: 1714035704.',
      'Best run: T msecs.',
      ...[1, 5, 10, 25, 50, 75, 95].map(
        (p) => `${p}% Best percentile: T msecs. ${p}% Worst percentile: T msecs.`,
      ),
      '100% Best/Worst percentile (==average over all samples): T msecs.',
      'Median run: T msecs.',
      'Total time: T',
      '',
    ]);
    const runs = [...output.matchAll(/^Run \d: (\S+)/gm)].map(([, time]) => Number(time));
    const total = Number(/^Total time: (\S+)/m.exec(output)[1]);
    assert.ok(Math.abs(runs[0] + runs[1] + runs[2] - total) < 1e-5);
  });

  test(`ffis classic carries the Counter from run to run with every call ${way}`, () => {
    for (const call of calls) {
      assert.equal(counterIn(classic('ffis', `--call ${call} --runs 10`)), 1058207040, call);
    }
  });

  test(`bits classic prints the original's lines for all 78 cells ${way}`, () => {
    const expected = [];
    for (let bits = 1; bits <= 2048; bits *= 2) {
      for (let set = 1; set <= bits; set *= 2) {
        expected.push(
          `20 operations ${set} bits set of ${bits} bits`,
          '  Average for_each_set_bit took: T usec (+- T usec)',
          '  Average test_bit loop took:    T usec (+- T usec)',
        );
      }
    }
    const output = classic('bits', '-i 2 --inner-iterations 20');
    assert.deepEqual(output.replace(/\d+\.\d{3}(?!\d)/g, 'T').split('\n'), [...expected, '']);
  });

  test(`classic refuses counts of zero ${way}`, () => {
    assert.throws(() => classic('ffis', '--runs 0'), usageError(/--runs/));
    assert.throws(() => classic('bits', '-j 0'), usageError(/-j|--inner-iterations/));
  });
}

test('ffis classic makes 1000 runs of 500,000 calls by default, and its Counter is signed', () => {
  const output = runIn(bundle, 'bench_ffis', ['classic']);
  assert.match(output, /^Total: 1000 runs/m);
  assert.equal(counterIn(output), -1539810048);
});

test('ffis classic says why a native program cannot call JavaScript', () => {
  assert.throws(() => WAYS.natively('ffis', '--call js_import'), usageError(/no JavaScript/));
});
