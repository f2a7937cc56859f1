import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { builtInBundle } from '../../shell/builders/index.js';
import { emulate, whyNotEmulated } from './qemu.js';

const skip = whyNotEmulated({ 'qemu-x86_64': 'qemu-user' });

const KERNELS = { Nehalem: ['portable'], Haswell: ['avx2', 'portable'] };

for (const [processor, kernels] of Object.entries(KERNELS)) {
  test(`on a ${processor} processor, bits runs ${kernels.join(' and ')}`, { skip }, async () => {
    const log = console.error;
    const bundle = await builtInBundle({ suites: ['bits'], variants: ['native'], log });
    const { status, stdout, stderr } = emulate(
      ['qemu-x86_64', '-cpu', processor],
      path.join(bundle, 'bench_bits'),
      ['--filter', 'decode(_simd)?/8$', '--samples', '1', '--iterations', '1', '--format', 'json'],
    );
    assert.equal(status, 0, stderr);
    const [chosen, ...others] = JSON.parse(stdout).measurements;
    assert.equal(chosen.label, kernels[0]);
    assert.deepEqual(
      others.filter((row) => row.status === 'ok').map((row) => row.benchmark),
      kernels.map((kernel) => `bits/${kernel}/decode/8`),
    );
  });
}
