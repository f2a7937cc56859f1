// `--relative-to`: two implementations in one file.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { whyNo } from '../page/browsers.js';
import { scratch } from '../support/scratch.js';
import { twintick } from '../support/twintick.js';
import { csvOf, FEW, ratiosOf } from './suites.js';

const cwd = scratch({
  'two.cpp': `
    #include <benchmark/benchmark.h>
    template <int Factor> void takes(benchmark::State& state) {
      for (auto _ : state) state.SetIterationTime(Factor * (state.range(0) + 64) * 1e-9);
    }
    BENCHMARK(takes<4>)->Name("old")->Arg(64)->Arg(640)->UseManualTime();
    BENCHMARK(takes<1>)->Name("new")->Arg(64)->Arg(640)->Arg(9)->UseManualTime();`,
});
const shown = (rows) => ratiosOf(rows, ['benchmark']).map((row) => row.replace('/manual_time', ''));

test('each row goes against the row of the reference with its parameters', async () => {
  const args = ['run', 'two.cpp', '--targets=native,node', ...FEW, '--out=r.json'];
  const rows = await csvOf([...args, '--relative-to=old'], cwd);
  for (const target of ['native', 'node']) {
    const own = rows.filter((row) => row.target === target);
    const expected = ['old/64 1.00', 'old/640 1.00', 'new/64 0.25', 'new/640 0.25', 'new/9 ok'];
    assert.deepEqual(shown(own), expected);
    assert.equal(own[2].pairing, 'paired');
    assert.deepEqual(
      [own[2].ratio_low, own[2].ratio_high].map((end) => (+end).toFixed(2)),
      ['0.25', '0.25'],
    );
    assert.match(own[4].warnings, /no_reference/);
  }
  assert.deepEqual(await csvOf(['report', 'r.json'], cwd), rows);
});

test('saved results give another reference unpaired, and the ratios of targets too', async () => {
  const [first] = await csvOf(['report', 'r.json', '--relative-to=new'], cwd);
  assert.deepEqual([shown([first])[0], first.pairing], ['old/64 4.00', 'unpaired']);
  const byTarget = await csvOf(['report', 'r.json', '--baseline=native'], cwd);
  assert.equal(shown(byTarget)[5], 'new/64 1.00');
  const [alone] = await csvOf(['report', 'r.json', '--filter=new/64/'], cwd);
  assert.deepEqual([shown([alone])[0], alone.pairing], ['new/64 0.25', 'paired']);
});

test(
  'a filter brings its references along, in a browser too',
  { skip: whyNo('chromium') },
  async () => {
    const args = ['run', 'two.cpp', '--targets=chromium', ...FEW, '--rounds=2', '--filter=new/640'];
    const { stdout, stderr } = await twintick([...args, '--relative-to=old'], { cwd });
    assert.match(stdout, /^old\/640\S* +2\.82 us.*\nnew\/640\S* +704 ns 0\.250x/m, stderr);
    assert.doesNotMatch(stdout, /\/64\//);
  },
);

test('a name that no benchmark has is refused', async () => {
  for (const args of [
    ['run', 'two.cpp', '--targets=native'],
    ['report', 'r.json'],
  ]) {
    const { status, stderr } = await twintick([...args, '--relative-to=ol'], { cwd });
    assert.equal(status, 2);
    assert.match(stderr, /--relative-to 'ol': no benchmark has this name/);
  }
});
