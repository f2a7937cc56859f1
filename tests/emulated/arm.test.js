// Emulation shows what a program computes, not how long it takes, so no time is looked at.

import assert from 'node:assert/strict';
import path from 'node:path';
import { before, describe, test } from 'node:test';
import { builtInBundle } from '../../shell/builders/index.js';
import { SUITES } from '../../shell/products/own-sources.js';
import { runIn } from '../support/bundle.js';
import { scratch } from '../support/scratch.js';
import { rowsOf } from '../support/twintick.js';
import { buildForArm, COMPILER, SYSTEM_ROOT } from './arm-tree.js';
import { emulate, whyNotEmulated } from './qemu.js';

const skip = whyNotEmulated({ [COMPILER]: 'g++-aarch64-linux-gnu', 'qemu-aarch64': 'qemu-user' });
// This processor has Armv8.0 and nothing later.
const QEMU = ['qemu-aarch64', '-cpu', 'cortex-a53', '-L', SYSTEM_ROOT];
const QUICK = ['--samples', '2', '--iterations', '3'];

describe('on 64-bit Arm', { skip }, () => {
  let tree;
  let bundle;
  before(async () => {
    tree = await buildForArm(console.error);
    bundle = await builtInBundle({ variants: ['native'], log: console.error });
  });

  function onArm(program, args) {
    const { status, stdout, stderr } = emulate(QEMU, path.join(tree, program), args);
    assert.equal(status, 0, stdout + stderr);
    return stdout;
  }

  test('the C++ unit tests pass', (t) => {
    const [summary, count] = /test cases: +(\d+) .*/.exec(onArm('unit_tests', [])) ?? [];
    assert.ok(Number(count) > 0, 'no test case ran');
    t.diagnostic(summary);
  });

  for (const suite of Object.keys(SUITES)) {
    test(`the default rows of ${suite} give the checksums that they give on x86-64`, () => {
      const args = [...QUICK, '--format', 'csv'];
      const outcomes = (csv) => rowsOf(csv).map((row) => [row.benchmark, row.status, row.checksum]);
      const arm = outcomes(onArm(`bench_${suite}`, args));
      assert.deepEqual(arm, outcomes(runIn(bundle, `bench_${suite}`, args)));
      assert.ok(arm.some(([, status, checksum]) => status === 'ok' && checksum));
    });
  }

  test('the kernel is neon, and the clock is cntvct_el0', () => {
    const args = ['--filter', '^bits/decode_simd/8$', ...QUICK, '--format', 'json'];
    const { targets, measurements } = JSON.parse(onArm('bench_bits', args));
    assert.equal(measurements[0].label, 'neon');
    assert.equal(targets[0].environment.clock, 'cntvct_el0');
  });

  test("x86-64's clock is refused", () => {
    const { status, stderr } = emulate(QEMU, path.join(tree, 'bench_bits'), ['--clock', 'rdtsc']);
    assert.equal(status, 2);
    assert.match(stderr, /--clock rdtsc: .*use clock_gettime/);
  });

  test('saved results give the same reports as on x86-64, byte for byte', () => {
    const file = path.join(scratch(), 'results.json');
    onArm('bench_ffis', ['--samples', '40', '--iterations', '1000', '--out', file]);
    for (const format of ['table', 'percentiles', 'csv', 'json']) {
      const args = ['report', file, '--format', format];
      assert.equal(onArm('bench_ffis', args), runIn(bundle, 'bench_ffis', args), format);
    }
  });
});
