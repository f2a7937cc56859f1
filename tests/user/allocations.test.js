import assert from 'node:assert/strict';
import path from 'node:path';
import { before, test } from 'node:test';
import { scratch } from '../support/scratch.js';
import { rowsOf, start, twintick } from '../support/twintick.js';
import { build, fixture, measure, TARGETS } from './suite.js';

const BRIEF = ['--samples', '1', '--iterations', '100'];
const figures = (row) => [row.allocations, row.allocated_bytes].join();

let bundle;
before(async () => {
  bundle = await build([fixture('allocations.cpp')]);
});

test('allocations and their bytes are exact on every target', async () => {
  const run = await measure(bundle, TARGETS, ['--allocations', '--samples=1']);
  const answers = {
    none: '0,0',
    new: '1,100',
    'threads/threads:2': '1,100',
    'fixed/iterations:10': '1,100',
    'once/iterations:1': '1,100',
    aligned: '1,128',
    c: '3,3210',
    in_libc: '1,8',
    paused: '1,5',
    reused: '0,0',
  };
  for (const target of TARGETS) {
    for (const [name, answer] of Object.entries(answers)) {
      assert.equal(figures(run.measured(name, target)), answer, `${name} on ${target}`);
    }
  }
  const { stdout } = await twintick(['report', run.saved]);
  assert.match(stdout, /Allocations +Allocated bytes/);
});

test("a bundle's programs count them too, and only when asked", async () => {
  const args = ['--filter=^new$', '--format=csv', ...BRIEF];
  for (const program of ['bench', 'bench.js']) {
    const row = async (...more) =>
      rowsOf((await start(path.join(bundle, program), [...args, ...more]).ended).stdout)[0];
    assert.equal(figures(await row('--allocations')), '1,100', program);
    assert.equal(figures(await row()), ',', program);
  }
});

test('an allocator that cannot be watched gives no count, and a reason', async () => {
  const folder = scratch({
    'pool.cpp': `#include <benchmark/benchmark.h>
alignas(16) static char pool[64 << 20];
static std::size_t used;
void* operator new(std::size_t size) { return pool + (used += (size + 31) / 16 * 16) - (size + 15) / 16 * 16; }
void operator delete(void*) noexcept {}
void operator delete(void*, std::size_t) noexcept {}
static void pooled(benchmark::State& state) {
  for (auto _ : state) benchmark::DoNotOptimize(new int);
}
BENCHMARK(pooled)->Iterations(10);
`,
  });
  const targets = ['native', 'node'];
  const run = await measure(path.join(folder, 'pool.cpp'), targets, ['--allocations']);
  for (const target of targets) {
    const row = run.measured('pooled/iterations:10', target);
    assert.equal(figures(row), ',');
    assert.match(row.counter_notes, /Allocations: .*(allocator|does not call it)/);
  }
});

test('compare shows changed allocations and counters, and can fail on them', async () => {
  const more = await build([fixture('allocations.cpp')], { flags: ['-DMORE'], kinds: ['native'] });
  const saved = path.join(scratch(), 'results.json');
  const args = ['--targets=native', '--rounds=2', '--margin=1000', '--format=csv', ...BRIEF];
  const compare = (...rest) => twintick(['compare', ...rest, '--filter=^changes/|^new$', ...args]);

  const rose = await compare(bundle, more, '--fail-on=allocations', '--counters', '--out', saved);
  const row = (name) => rowsOf(rose.stdout).find(({ benchmark }) => benchmark === name);
  assert.equal(rose.status, 1, rose.stderr);
  const { message, old_allocations, new_allocations, new_allocated_bytes } =
    row('changes/allocations');
  assert.match(message, /Allocations went from 1 to 3; Allocated bytes went from 100 to 300/);
  assert.deepEqual([old_allocations, new_allocations, new_allocated_bytes], ['1', '3', '300']);
  assert.match(row('changes/counter').message, /probes went from 1 to 1000$/);
  assert.equal(row('changes/counter')['new_counter:steady'], '5');
  assert.doesNotMatch(row('new').message, /went from/);
  const { stdout } = await twintick(['report', saved]);
  assert.match(stdout, /changes\/allocations +native +Allocations +1(\.00)? +3(\.00)? +\+200/);
  assert.match(stdout, /new +native +Page faults/);

  const fell = await compare(more, bundle, '--fail-on=allocations');
  assert.equal(fell.status, 0, fell.stderr);
  assert.match(fell.stdout, /Allocations went from 3 to 1/);
});
