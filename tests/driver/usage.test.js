import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { builtInBundle } from '../../shell/builders/index.js';
import { scratch } from '../support/scratch.js';
import { rowsOf, start, TWINTICK, twintick } from '../support/twintick.js';

const dist = await builtInBundle({
  suites: ['ffis'],
  variants: ['native', 'plain'],
  log: console.error,
});
const PROGRAMS = {
  native: [path.join(dist, 'bench_ffis')],
  'bench.js': [path.join(dist, 'bench.js'), 'ffis'],
  twintick: [TWINTICK, 'run', '--targets', 'native'],
};

async function assertRefused([program, ...args], pattern, options) {
  const { status, stdout, stderr, cwd } = await start(program, args, options).ended;
  assert.deepEqual({ status, stdout }, { status: 2, stdout: '' }, stderr);
  assert.match(stderr, pattern);
  assert.equal(stderr.trimEnd().split('\n').length, 1, stderr);
  assert.deepEqual(fs.readdirSync(cwd), []);
}

for (const [name, command] of Object.entries(PROGRAMS)) {
  test(`${name}: bad input gives one line and exit 2`, async () => {
    await assertRefused([...command, '--fast\n\x1b'], /unknown option '--fast/);
    await assertRefused([...command, '--filter', '(ffi'], /parentheses do not match/);
    await assertRefused([...command, '--filter', 'nothing'], /no benchmark matches/);
    await assertRefused([...command, '--samples', '-1'], /--samples: '-1'/);
    await assertRefused([...command, '--out', 'no/such.json'], /no\/such\.json: cannot write/);
    await assertRefused([...command, '--out', '.'], /cannot write it: .*directory/);
  });

  test(`${name}: --list gives the names that would run`, async () => {
    const [program, ...args] = command;
    const { stdout } = await start(program, [...args, '--list', '--filter', '/(inline|direct)$'])
      .ended;
    assert.equal(stdout, 'ffi/inline\nffi/direct\n');
  });

  test(`${name}: fixed counts are kept, and --out holds what --format json prints`, async () => {
    const [program, ...args] = command;
    const fixed = ['--filter', '^ffi/direct$', '--samples', '3', '--iterations', '77'];
    const saving = ['--rounds', '2', '--format', 'json', '--out', 'résultats 1.json'];
    const { stdout, cwd } = await start(program, [...args, ...fixed, ...saving]).ended;
    assert.equal(fs.readFileSync(path.join(cwd, 'résultats 1.json'), 'utf8'), stdout);
    const { rounds } = JSON.parse(stdout).measurements[0];
    assert.deepEqual(
      rounds.map(({ samples }) => samples.iterations),
      Array(2).fill([77, 77, 77]),
    );
  });
}

test('bad targets are refused before anything runs', async () => {
  const run = [TWINTICK, 'run', '--targets'];
  await assertRefused([...run, 'native,opera'], /unknown target 'opera'/);
  await assertRefused([...run, 'node,node'], /'node' is named twice/);
  await assertRefused([...run, 'node --no-such-flag'], /bad option: --no-such-flag/);
  await assertRefused([...run, 'native', '--baseline', 'node'], /'node' is not among the targets/);
  await assertRefused([...run, 'native', '--', '-O0'], /needs source files/);
});

test('a missing browser is a note in a default run, and an error when it is named', async () => {
  const env = { TWINTICK_CHROMIUM: '/no/chromium', TWINTICK_FIREFOX: '/no/firefox' };
  await assertRefused([TWINTICK, 'run', '--targets', 'firefox'], /firefox was not found/, { env });
  const args = ['run', '--filter', '^ffi/direct$', '--rounds', '1', '--format', 'csv'];
  const { status, stdout, stderr } = await twintick(args, { env });
  assert.equal(status, 0);
  assert.match(stderr, /note: chromium was not found/);
  assert.deepEqual(
    rowsOf(stdout).map((row) => row.target),
    ['native', 'node'],
  );
});

test('a copy of the bundle runs below a package of ES modules, on either clock and pace', async () => {
  const copy = path.join(scratch({ 'package.json': '{"type":"module"}' }), 'mon bundle é');
  fs.cpSync(dist, copy, { recursive: true });
  const args = ['--filter', '^ffi/direct$', '--samples', '3', '--verbose'];
  for (const [program, flags, clock] of [
    ['bench_ffis', ['--clock', 'clock_gettime'], 'clock_gettime'],
    ['bench.js', ['--pace', 'frame'], 'emscripten_get_now'],
  ]) {
    const { status, stdout } = await start(path.join(copy, program), [...args, ...flags]).ended;
    assert.equal(status, 0);
    assert.ok(stdout.includes(clock));
    assert.match(stdout, /min +p5 +p25 +median +p75 +p95 +p99 +max/);
  }
});

test('a long report reaches a pipe whole', async () => {
  const args = ['ffis', '--filter', 'direct$', '--samples', '20000', '--iterations', '1'];
  const { stdout } = await start(path.join(dist, 'bench.js'), [...args, '--format', 'json']).ended;
  assert.ok(stdout.length > 65536);
  assert.equal(JSON.parse(stdout).measurements[0].rounds[0].samples.iterations.length, 20000);
});
