// Only timing shows that an engine has kept a call, and where a wait is counted. The ratios are wide.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { out, report } from '../support/csv-report.js';
import { repository } from '../support/repository.js';
import { scratch } from '../support/scratch.js';
import { twintick } from '../support/twintick.js';
import { run, script, skip } from './scripts.js';

const SPIN =
  'const spin = (ms) => { for (const end = performance.now() + ms; performance.now() < end; ); };';

test('results are kept and awaited, and set-up is left out', async () => {
  const folder = scratch({
    'bench.mjs': script(`${SPIN}
let seed = 1;
const root = Math.sqrt;
let isFirst = true;
benchmark('empty', () => {});
benchmark('pure', () => root(root(root(root(root(root(root(root(seed++ & 1023)))))))));
benchmark('waits', () => new Promise((resolve) => setTimeout(resolve, 5)));
benchmark('set up', () => spin(0.05), { setup: () => spin(50), beforeEach: () => spin(1) });
benchmark('cold', () => (spin(isFirst ? 20 : 0.05), (isFirst = false)));`),
  });
  const { column, stderr } = await run(folder, 'node');
  const ns = (name, key = 'time_ns') => Number(column(name, key)[0]);
  assert.ok(ns('pure') > 4 * ns('empty'), stderr);
  assert.ok(ns('waits') > 3e6);
  assert.ok(ns('set up') < 0.5e6 && ns('set up', 'first_call_ns') < 20e6);
  assert.ok(ns('cold') < 0.5e6 && ns('cold', 'first_call_ns') >= 20e6);
  assert.ok(ns('cold', 'steady_after_ns') >= 20e6);
});

test('a slow initialiser and slow glue show in their phases, which add up', { skip }, async () => {
  const folder = scratch({
    'slow.c': `#include <emscripten.h>
__attribute__((constructor)) static void slow(void) { for (double end = emscripten_get_now() + 200; emscripten_get_now() < end;) {} }`,
    'bench.mjs': script(`import create from './slow.mjs';
${SPIN}
await benchmark.startup('m', () => create({ preRun: [() => spin(100)] }));`),
  });
  const { column, stderr } = await run(folder, 'node,chromium,firefox', [
    '--make',
    'emcc -O2 slow.c -o slow.mjs',
    '--samples',
    '1',
  ]);
  for (const at of [0, 1, 2]) {
    const ms = (phase) => column(`startup/m${phase}`, 'time_ns')[at] / 1e6;
    const others = ['/fetch', '/compile', '/instantiate'].map(ms);
    assert.ok(ms('/initialisers') >= 200 && ms('/initialisers') < 300, stderr);
    assert.ok(ms('/glue') >= 100 && ms('/glue') < 200);
    assert.ok(
      others.every((each) => each > 0 && each < 100),
      `${others}`,
    );
    const sum = others.reduce((a, b) => a + b, ms('/initialisers') + ms('/glue'));
    assert.ok(Math.abs(sum / ms('') - 1) < 0.05);
  }
});

test('explain tells the layers of a call apart', { skip }, async () => {
  const folder = scratch({
    'work.c': `#include <emscripten.h>
EMSCRIPTEN_KEEPALIVE unsigned work(const char* text, unsigned n) { unsigned x = *text; while (n--) x = x * x + n; return x; }`,
    'bench.mjs': script(`import create from './work.mjs';
const work = (await create()).cwrap('work', 'number', ['string', 'number']);
const text = 'x'.repeat(20000);
let x = 1;
benchmark('wasm', () => work('', 1e5));
benchmark('glue', () => work(text, 0));
benchmark('your JavaScript', () => { for (let n = 0; n < 1e4; n++) x = Math.imul(x, x) + n | 0; });`),
  });
  const make = ['--make', 'emcc -O2 work.c -o work.mjs -sEXPORTED_RUNTIME_METHODS=cwrap'];
  const args = ['explain', 'bench.mjs', '--quick', '--targets', 'node,chromium,firefox', ...make];
  const { stdout, stderr } = await twintick([...args, ...out()], {
    cwd: folder,
    env: { COLUMNS: '200' },
  });
  for (const layer of ['wasm', 'glue', 'your JavaScript']) {
    const table = stdout.slice(stdout.indexOf(`${layer}: the layers of a call`));
    const [row] = new RegExp(`^${layer}  .*`, 'm').exec(table) ?? [''];
    assert.deepEqual(
      row.match(/\d+(?=%)/g)?.map((share) => share > 60),
      [true, true, true],
      stdout + stderr,
    );
  }
});

test('the gate and bisect judge a start-up', async () => {
  const { folder, commit } = repository();
  const taking = (ms) => ({
    'bench.mjs': script(`${SPIN}\nawait benchmark.startup('m', () => spin(${ms}));`),
  });
  const good = commit({ ...taking(2), '.gitignore': 'twintick-results' });
  const slower = commit(taking(60));
  commit({ README: 'Later' });
  const args = [
    'bench.mjs',
    '--targets',
    'node',
    '--margin',
    '200',
    '--samples',
    '1',
    '--filter',
    'm$',
  ];
  const { status, column, stderr } = await report(['compare', '--base', good, ...args], folder);
  assert.equal(status, 1, stderr);
  assert.deepEqual(column('startup/m', 'verdict'), ['regressed']);
  const found = await report(['bisect', '--good', good, '--bad', 'HEAD', ...args], folder);
  assert.equal(found.all[0].found_commit, slower);
});
