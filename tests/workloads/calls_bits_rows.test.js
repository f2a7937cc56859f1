import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { builtInBundle } from '../../shell/builders/index.js';
import { runIn } from '../support/bundle.js';
import { rowsOf } from '../support/twintick.js';

const bundle = await builtInBundle({
  suites: ['ffis', 'bits'],
  variants: ['native', 'plain'],
  log: console.error,
});

const KERNELS = ['avx512', 'avx2', 'neon', 'simd128', 'portable'];

/** The bit kernels that this processor can run by Linux's account, the fastest first. */
function nativeKernels() {
  if (process.arch === 'arm64') return ['neon', 'portable'];
  const flags = fs.readFileSync('/proc/cpuinfo', 'utf8').split(/\s+/);
  const needs = { avx512: 'avx512_vbmi2', avx2: 'avx2' };
  return [...Object.keys(needs).filter((name) => flags.includes(needs[name])), 'portable'];
}

// An odd count, and for calls one past the period of the floating-point argument.
const SUITES = {
  ffis: {
    iterations: 1031,
    notNative: /js_import|to_js|from_js/,
    notWasm: /shared_library|libffi/,
  },
  bits: {
    iterations: 3,
    notNative: new RegExp(
      `/(${KERNELS.filter((name) => !nativeKernels().includes(name)).join('|')})/`,
    ),
    notWasm: /avx|neon/,
  },
};

function allRows(program, first, iterations) {
  const quick = ['--all', '--samples', '1', '--iterations', `${iterations}`, '--format', 'csv'];
  return rowsOf(runIn(bundle, program, [...first, ...quick]));
}

function checkRows(rows, skipped) {
  for (const { benchmark, status, message, checksum, bytes_per_second } of rows) {
    if (skipped?.test(benchmark)) {
      assert.equal(status, 'skipped', benchmark);
      assert.match(message, /native|wasm/, benchmark);
    } else {
      assert.equal(status, 'ok', `${benchmark}: ${message}`);
      assert.match(checksum, /[0-9a-f]{16}/, benchmark);
      if (/\/\d+$/.test(benchmark)) assert.ok(Number(bytes_per_second) > 0, benchmark);
    }
  }
}

/** Rows of one name here do the same work, in different ways. */
function workOf(benchmark) {
  const [, size] = /\/([\d/]+)$/.exec(benchmark) ?? [];
  if (size) return benchmark.startsWith('bits/') ? `bits ${size}` : `payload ${size}`;
  return /[fi]64$/.exec(benchmark)?.[0] ?? 'accumulate';
}

for (const [suite, { iterations, notNative, notWasm }] of Object.entries(SUITES)) {
  test(`every row of ${suite} runs or says why not, and the same work has one checksum`, () => {
    const native = allRows(`bench_${suite}`, [], iterations);
    const node = allRows('bench.js', [suite], iterations);
    const names = (rows) => rows.map(({ benchmark }) => benchmark);
    assert.deepEqual(names(node), names(native));
    checkRows(native, notNative);
    checkRows(node, notWasm);

    const checksums = new Map();
    for (const { benchmark, status, checksum } of [...native, ...node]) {
      if (status !== 'ok') continue;
      const work = workOf(benchmark);
      if (!checksums.has(work)) checksums.set(work, checksum);
      assert.equal(checksum, checksums.get(work), benchmark);
    }
    assert.equal(checksums.size, suite === 'bits' ? 78 + 5 : 6);
  });
}

test('the default run has four densities of each scan, and the calls that scripts rely on', () => {
  const list = (suite) => runIn(bundle, `bench_${suite}`, ['--list']).trim().split('\n');
  const scans = ['for_each_set_bit', 'test_bit', 'word_scan'].flatMap((scan) =>
    [1, 32, 1024, 2048].map((set) => `bits/${scan}/2048/${set}`),
  );
  const decoders = ['scalar/2', 'scalar/64', 'simd/2', 'simd/64'].map(
    (row) => `bits/decode_${row}`,
  );
  assert.deepEqual(list('bits'), [...scans, ...decoders]);
  const calls = list('ffis');
  for (const call of ['inline', 'direct', 'pointer', 'js_import']) {
    assert.ok(calls.includes(`ffi/${call}`), call);
  }
});

test('the rows that name no bit kernel run the fastest that there is', () => {
  const args = ['--filter', 'word_scan/2048/1$|decode_simd/1024', '--samples', '1'];
  const { measurements } = JSON.parse(runIn(bundle, 'bench_bits', [...args, '--format', 'json']));
  const labelOf = (job) => measurements.find(({ benchmark }) => benchmark.includes(job)).label;
  const kernels = nativeKernels();
  assert.equal(labelOf('decode'), kernels[0]);
  assert.equal(labelOf('scan'), kernels[kernels[0] === 'avx512' ? 1 : 0]);
});
