// The gate's policy, and saved results cut again.

import assert from 'node:assert/strict';
import test from 'node:test';
import { rowsOf, twintick } from '../support/twintick.js';
import { madeRun, native, save } from './files.js';

/** A run in which every round of benchmark `a` also has these fields. */
function runWith(times, fields) {
  const run = madeRun(times);
  for (const round of run.measurements[0].rounds) Object.assign(round, fields);
  return run;
}

const checksum = (digits) => ({ checksum: digits.padStart(16, '0'), checksum_iterations: 1 });
const withData = (data_digest) => ({
  ...madeRun({ a: 9 }),
  targets: [{ name: 'native', provenance: { sources_digest: 'same', data_digest } }],
});
const skipping = madeRun({ a: 9, b: 9 });
Object.assign(skipping.measurements[0], { status: 'skipped', message: 'not today', rounds: [] });

for (const [concern, before, after, says, inMean] of [
  [
    'checksum',
    runWith({ a: 90, b: 9 }, checksum('2a')),
    runWith({ a: 3, b: 9 }, checksum('0')),
    /checksum changed.*: a/,
    1,
  ],
  [
    'inputs',
    runWith({ a: 9, b: 9 }, { bytes_per_iteration: 64 }),
    runWith({ a: 9, b: 9 }, { bytes_per_iteration: 32 }),
    /inputs changed.*: a/,
    1,
  ],
  ['inputs', withData('whole'), withData('half'), /inputs changed.*: a/, 0],
  [
    'removed',
    madeRun({ a: 9, b: 9 }),
    madeRun({ renamed: 90, b: 9 }),
    /Removed or renamed.*: a/,
    1,
  ],
  ['skipped', madeRun({ a: 9, b: 9 }), skipping, /Newly skipped.*: a/, 1],
  ['nothing', madeRun({ a: 9 }), madeRun({ b: 9 }), /Nothing was compared/, 0],
]) {
  test(`${concern}: it is said first, stays out of the mean, and fails only when asked`, async () => {
    const compare = (...args) =>
      twintick(['compare', save('old.json', before), save('new.json', after), ...args]);
    const usual = await compare('--format=md');
    assert.equal(usual.status, 0);
    assert.match(usual.stdout.split('###')[1], says);
    const strict = await compare(`--fail-on=${concern}`, '--format=json');
    assert.equal(strict.status, 1);
    assert.equal(JSON.parse(strict.stdout).derived.geometric_means[0].benchmarks, inMean);
    assert.equal((await twintick(['report', save('kept.json', strict.stdout)])).status, 1);
    const other = concern === 'checksum' ? 'removed' : 'checksum';
    assert.equal((await compare(`--fail-on=${other}`)).status, 0);
  });
}

test('--accept lets only the named regressions through, and shows them', async () => {
  const files = [9, 90].map((ns) => save(`${ns}.json`, madeRun({ a: ns, b: ns })));
  assert.equal((await twintick(['compare', ...files, '--accept=^a'])).status, 1);
  const { status, stdout } = await twintick(['compare', ...files, '--accept=^a', '--accept=b']);
  assert.equal(status, 0);
  assert.match(stdout, /accepted by --accept: a, b[^]*2 regressed/);
  for (const bad of ['--accept=(', '--fail-on=checksum,typo']) {
    assert.equal((await twintick(['compare', ...files, bad])).status, 2);
  }
});

/** Runs by target name as the columns of one run. */
function inLockStep(runs, rest = {}) {
  const entries = Object.entries(runs);
  return {
    ...entries[0][1],
    targets: entries.map(([name]) => ({ name, pairing: 'p', environment: { engine: name } })),
    measurements: entries.flatMap(([target, run]) =>
      run.measurements.map((each) => ({ ...each, target })),
    ),
    ...rest,
  };
}

const csvOf = async (args) => rowsOf((await twintick(['report', '--format=csv', ...args])).stdout);
const comparison = {
  margin: 0.05,
  screening_rounds: 10,
  sides: [{ target: 'native', old_side: 'old', new_side: 'new' }],
};

test('a new margin confirms nothing that had no fresh rounds', async () => {
  const side = (slow, slight) => {
    const run = madeRun({ slow, slight }, { rounds: 33 });
    run.measurements[1].rounds.length = 10;
    return run;
  };
  const file = save(
    'gate.json',
    inLockStep({ old: side(100, 100), new: side(120, 103) }, { comparison }),
  );
  const verdicts = async (margin) => (await csvOf([file, margin])).map((row) => row.verdict);
  assert.deepEqual(await verdicts('--margin=5'), ['regressed', 'unchanged']);
  assert.deepEqual(await verdicts('--margin=30'), ['unchanged', 'unchanged']);
  assert.deepEqual(await verdicts('--margin=1'), ['regressed', 'inconclusive']);
  assert.match((await csvOf([file, '--margin=1']))[1].message, /no fresh rounds were run/);
  assert.equal((await twintick(['report', file, '--filter=slight'])).status, 0);
});

test('leaving rows out does not make a confirmation easier', async () => {
  // Five fresh rounds confirm one suspect, but not one of two.
  const side = (ns) => madeRun({ a: ns, b: ns }, { rounds: 15 });
  const file = save('two.json', inLockStep({ old: side(100), new: side(120) }, { comparison }));
  const [whole] = await csvOf([file]);
  assert.equal(whole.verdict, 'inconclusive');
  assert.deepEqual(await csvOf([file, '--filter=a']), [whole]);
});

test('report cuts by benchmark and target, and refuses what the file lacks', async () => {
  const file = save(
    'run.json',
    inLockStep({ native: madeRun({ a: 1, b: 2 }), node: madeRun({ a: 3, b: 4 }) }),
  );
  const cut = [file, '--filter=b', '--targets=node'];
  assert.deepEqual(
    (await csvOf(cut)).map((row) => [row.benchmark, row.target]),
    [['b', 'node']],
  );
  assert.equal(
    (await native(['report', ...cut])).stdout,
    (await twintick(['report', ...cut])).stdout,
  );
  for (const bad of ['--filter=c', '--targets=firefox', '--margin=3']) {
    assert.equal((await twintick(['report', file, bad])).status, 2, bad);
  }
});

test("joined files keep their dates, and show each machine's own ratio", async () => {
  const run = (name, created, label, times) => {
    const columns = Object.entries(times).map(([target, ns]) => [target, madeRun({ a: ns })]);
    const results = inLockStep(Object.fromEntries(columns), { created });
    for (const target of results.targets) target.provenance = { label };
    return save(`${name}.json`, results);
  };
  const files = [
    run('fast', '2025-01-01T00:00:00Z', '', { native: 10, node: 20 }),
    run('slow-native', '2025-02-02T00:00:00Z', 'slow', { native: 100 }),
    run('slow-node', '2025-03-03T00:00:00Z', 'slow', { node: 300 }),
  ];
  const rows = await csvOf([...files, '--targets=native,node']);
  assert.deepEqual(
    rows.map((row) => [
      row.machine,
      row.created.slice(5, 7),
      Math.round(row.ratio),
      Math.round(row.machine_ratio),
    ]),
    [
      ['fast', '01', 1, 0],
      ['fast', '01', 2, 2],
      ['slow', '02', 10, 0],
      ['slow', '03', 30, 3],
    ],
  );
  const { stdout } = await twintick(['report', ...files]);
  assert.match(stdout, /on each machine by itself[^]*\na +2\.00x .* ~3\.00x/);
  assert.match(stdout, /node \(slow-node\): label slow, measured 2025-03-03/);
});
