// What goes wrong in a script is an error row, or a refusal, with its file and line.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { scratch } from '../support/scratch.js';
import { ENGINES, hex, run, script, skip } from './scripts.js';

test('a failing benchmark costs its own row', { skip }, async () => {
  const folder = scratch({
    'bench.mjs': script(`let calls = 0;
benchmark('throws', () => { if (++calls > 100) throw new Error('late'); });
benchmark('rejects', async () => { throw new Error('no'); });
benchmark('lacks', () => fetch('absent' + '.bin'));
benchmark('fine', (list) => list.push(1), { beforeEach: () => [1], checksum: true });`),
  });
  const { status, column } = await run(folder, ENGINES);
  assert.equal(status, 1);
  assert.deepEqual(
    column('throws', 'message'),
    Array(4).fill('JavaScript error: bench.mjs:3: late'),
  );
  assert.deepEqual(
    column('rejects', 'message'),
    Array(4).fill('JavaScript error: bench.mjs:4: no'),
  );
  for (const message of column('lacks', 'message'))
    assert.match(message, /absent\.bin is not among.*--data/);
  assert.deepEqual(column('fine', 'checksum'), Array(4).fill(hex(2)));
});

test('a Worker that is stuck as it starts another is replaced', { skip }, async () => {
  const folder = scratch({
    'bench.mjs': script(`async function stickOnce(place) {
  if (await caches.has(place)) return;
  await caches.open(place);
  new Worker({ toString() { for (;;); } });
}
await stickOnce('loading');
benchmark('stuck', () => 7, { setup: () => stickOnce('set-up'), checksum: true });`),
  });
  const { column } = await run(folder, 'chromium,firefox', ['--timeout', '20']);
  assert.deepEqual(column('stuck', 'checksum'), [hex(7), hex(7)], `${column('stuck', 'message')}`);
});

test('what cannot be timed or counted truly has no figure', async () => {
  const folder = scratch({
    'bench.mjs': script(`let calls = 0;
benchmark('sometimes', () => (++calls > 1 ? Promise.resolve() : 0));
benchmark('never', () => new Promise(() => {}));
benchmark('nothing', () => {}, { checksum: true });
benchmark('allocates', () => [calls]);`),
  });
  const { column } = await run(folder, 'node', ['--allocations']);
  assert.match(column('sometimes', 'message')[0], /a promise only at times/);
  assert.match(column('never', 'message')[0], /nothing is left to end it/);
  assert.match(column('nothing', 'message')[0], /its checksum is undefined/);
  assert.deepEqual(
    ['status', 'allocations', 'peak_memory_bytes'].flatMap((key) => column('allocates', key)),
    ['ok', '', ''],
  );
});

test('a mistake in the script is refused with its line', async () => {
  const refusals = [
    ["import 'absent';", /bench\.mjs:2: Could not resolve "absent"/],
    ["import { other } from 'twintick';", /bench\.mjs:2: No matching export/],
    ['\nlet = ;', /bench\.mjs:3: /],
    ["benchmark('a', 1);", /bench\.mjs:2: benchmark 'a' needs a function/],
    ["benchmark('a', Date, { byte: 1 });", /bench\.mjs:2: .*no option byte/],
    ["benchmark('a', Date);\nbenchmark('a', Date);", /bench\.mjs:3: 'a' is declared twice/],
    ["await benchmark.startup('a', () => { throw new Error('cold'); });", /bench\.mjs:2: cold/],
    [
      "(await import('node:fs')).readFileSync(new URL('absent.wasm', import.meta.url));",
      /bench\.mjs:2: ENOENT.*'absent\.wasm'/,
    ],
  ];
  for (const [body, message] of refusals) {
    const { status, stderr } = await run(scratch({ 'bench.mjs': script(body) }), 'node');
    assert.equal(status, 2, stderr);
    assert.match(stderr, message);
  }
  const folder = scratch({ 'bench.mjs': script("benchmark('a', Date);") });
  assert.match((await run(folder, 'native')).stderr, /a script runs only in an engine/);
  assert.match((await run(folder, 'node', ['--', '-O2'])).stderr, /-O2 belongs in --make/);
});
