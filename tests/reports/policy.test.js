// The gate's policy, and saved results cut again.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import test from 'node:test';
import { split } from 'shlex';
import { rowsOf, twintick } from '../support/twintick.js';
import { madeRun, native, save } from './files.js';

/** A run in which every round of benchmark `a` also has these fields. */
function runWith(times, fields) {
  const run = madeRun(times);
  for (const round of run.measurements[0].rounds) Object.assign(round, fields);
  return run;
}

const compare = (before, after, ...args) =>
  twintick(['compare', save('old.json', before), save('new.json', after), ...args]);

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
  ['empty', madeRun({}), madeRun({ b: 9 }), /Nothing was compared/, 0],
]) {
  test(`${concern}: it is said first, stays out of the mean, and fails unless let through`, async () => {
    const usual = await compare(before, after, '--format=md');
    assert.equal(usual.status, 1);
    assert.match(usual.stdout.split('###')[1], says);
    assert.equal((await compare(before, after, '--allow=unchecked', '--accept=^z')).status, 1);

    const [, accept, allow] = /add (--accept .*) or (--allow .*)/.exec(usual.stderr);
    assert.equal(allow, `--allow ${concern}`);
    const kept = await compare(before, after, '--format=json');
    assert.equal(JSON.parse(kept.stdout).derived.geometric_means[0].benchmarks, inMean);
    const saved = save('kept.json', kept.stdout);
    assert.equal((await native(['report', saved])).status, 1);
    for (const words of [accept, allow].map(split)) {
      const through = await compare(before, after, ...words, '--fail-on=all', '--format=json');
      assert.deepEqual([through.status, through.stderr], [0, '']);
      assert.equal((await native(['report', save('through.json', through.stdout)])).status, 0);
      assert.equal((await native(['report', saved, ...words])).status, 0);
    }
  });
}

/** A run of `a` and `b`, after `edit` has had the measurement of `a` and the run. */
function edited(edit, times = { a: 9, b: 9 }) {
  const run = madeRun(times);
  edit(run.measurements[0], run);
  return run;
}

const plain = madeRun({ a: 9, b: 9 });
const summed = runWith({ a: 9, b: 9 }, checksum('2a'));
const counted = (ofA) =>
  edited((a, run) => {
    for (const each of run.measurements) each.allocations = { counts: [1], bytes: [8] };
    Object.assign(a, ofA);
  });
const crashed = { status: 'error', message: 'crashed' };

for (const [name, before, after, says, ...asked] of [
  ['a checksum that is gone', summed, plain, /checksum could not.*: a.*--allow checksum/],
  [
    'a checksum over another count',
    summed,
    runWith({ a: 9, b: 9 }, { ...checksum('2a'), checksum_iterations: 16 }),
    /checksum could not.*: a/,
  ],
  [
    'bytes that are no longer stated',
    runWith({ a: 9, b: 9 }, { bytes_per_iteration: 64 }),
    plain,
    /inputs could not.*: a.*--allow inputs/,
  ],
  ['data that is not known', withData('whole'), madeRun({ a: 9 }), /inputs could not.*: a/],
  [
    'a count of allocations that failed',
    counted(),
    counted({ allocations: { reason: 'it has its own allocator' } }),
    /not counted.*: a .*--allow allocations/,
    '--fail-on=all',
  ],
  ['allocations that nobody counted', plain, plain, /not counted.*: a, b/, '--fail-on=allocations'],
  [
    'a slowdown in too few rounds',
    madeRun({ a: 9, b: 9 }, { rounds: 1 }),
    madeRun({ a: 90, b: 9 }, { rounds: 1 }),
    /too few rounds to be tested: a /,
  ],
  ['an old time of zero', madeRun({ a: 0, b: 9 }), plain, /no ratio: a /],
  [
    'a row that an interrupted run never reached',
    plain,
    edited((a, run) => Object.assign(run, { interrupted: true }).measurements.shift()),
    /ended too early: a /,
  ],
  [
    'an old side that failed after good rounds',
    edited((a) => Object.assign(a, crashed)),
    plain,
    /old side failed: a /,
  ],
  [
    'a suite that fails as a whole on the old side',
    edited((a, run) => {
      Object.assign(a, crashed, { rounds: [] });
      run.benchmarks[0].suite = 'other';
    }),
    plain,
    /old side failed: a /,
  ],
]) {
  test(`a check that could not be made fails: ${name}`, async () => {
    const { status, stdout } = await compare(before, after, ...asked, '--format=json');
    assert.equal(status, 1);
    const saved = save('unchecked.json', stdout);
    assert.match((await native(['report', saved])).stdout, says);
    for (const words of ['--allow=unchecked', '--accept=^[ab]$']) {
      assert.equal((await native(['report', saved, words])).status, 0, words);
    }
  });
}

test('a checksum that is new, or a like time in few rounds, is no reason to fail', async () => {
  assert.equal((await compare(plain, summed)).status, 0);
  assert.equal((await compare(summed, plain, '--allow=checksum')).status, 0);
  const once = madeRun({ a: 9 }, { rounds: 1 });
  assert.equal((await compare(once, once, '--fail-on=all')).status, 0);
});

test('a target that the new side has lost fails, unless --targets leaves it out', async () => {
  const both = inLockStep({ native: plain, node: plain });
  const { status, stdout } = await compare(both, plain, '--accept=.');
  assert.equal(status, 1);
  assert.match(stdout, /Not checked on node/);
  assert.equal((await compare(both, plain, '--targets=native')).status, 0);
  assert.equal((await compare(plain, both)).status, 0);
});

test('no excuse covers an error', async () => {
  const broken = edited((a) => Object.assign(a, crashed));
  const every = '--allow=checksum,inputs,removed,skipped,empty,unchecked';
  assert.equal((await compare(plain, broken, '--accept=.', every)).status, 1);
});

test('a comparison that 0.2.0 saved keeps its exit status', async () => {
  // It has a changed checksum, in a row that is accepted, and a removed row.
  const text = fs.readFileSync(
    new URL('../fixtures/comparison-0.2.0.json', import.meta.url),
    'utf8',
  );
  for (const [edit, expected] of [
    [(same) => same, 0],
    [(file) => file.replace('["nothing"]', '["checksum"]'), 1],
    [(file) => file.replace('["nothing"]', '["allocations"]'), 0],
    [(file) => file.replace('"interrupted":false', '"interrupted":true'), 0],
  ]) {
    const first = await native(['report', save('0.2.0.json', edit(text)), '--format=json']);
    assert.equal(first.status, expected, String(edit));
    assert.equal((await native(['report', save('again.json', first.stdout)])).status, expected);
  }
  const saved = save('0.2.0.json', text);
  assert.equal((await twintick(['report', saved, '--filter=gone'])).status, 1);
  assert.equal((await twintick(['report', saved, '--fail-on=nothing,removed'])).status, 1);
});

test('--accept lets only the named regressions through, and shows them', async () => {
  const files = [9, 90].map((ns) => save(`${ns}.json`, madeRun({ a: ns, b: ns })));
  assert.equal((await twintick(['compare', ...files, '--accept=^a'])).status, 1);
  const { status, stdout } = await twintick(['compare', ...files, '--accept=^a', '--accept=b']);
  assert.equal(status, 0);
  assert.match(stdout, /accepted by --accept: a, b[^]*2 regressed/);
  for (const bad of ['--accept=(', '--fail-on=checksum,typo', '--allow=nothing', '--allow=all']) {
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

test('a live comparison that was cut short, or has a suspect without fresh rounds, fails', async () => {
  const gate = { ...comparison, policy: { fail_on: ['unchecked'] } };
  const statusOf = async (ns, interrupted) => {
    const sides = { old: madeRun({ a: 100 }), new: madeRun({ a: ns }) };
    const file = save('live.json', inLockStep(sides, { comparison: gate, interrupted }));
    return (await native(['report', file])).status;
  };
  assert.equal(await statusOf(100, false), 0);
  assert.equal(await statusOf(100, true), 1);
  assert.equal(await statusOf(120, false), 1);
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
