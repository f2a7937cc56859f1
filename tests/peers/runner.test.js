import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { truePasses } from '../../tools/peers/bits/perf.js';
import { runContest } from '../../tools/peers/contest.js';
import { table } from '../../tools/peers/table.js';
import { scratch } from '../support/scratch.js';

const main = fileURLToPath(new URL('../../tools/peers/main.js', import.meta.url));

function peers(args, env = process.env) {
  return spawnSync(process.execPath, [main, ...args], { encoding: 'utf8', env });
}

/** A contestant that gives these times, one a round, and notes its turns. */
function scripted(label, times, turns = []) {
  return async () => {
    turns.push(label);
    return { [label]: times.shift() };
  };
}

test("perf's running means are undone, afresh for each size of map", () => {
  const cell = (set, bits, mean) =>
    `1000 operations ${set} bits set of ${bits} bits\n` +
    `  Average for_each_set_bit took: ${mean}.000 usec (+- 0.000 usec)\n` +
    '  Average test_bit loop took:    999.000 usec (+- 0.000 usec)\n';
  const output = [cell(1, 2, 5), cell(2, 2, 7), cell(1, 4, 10), cell(2, 4, 15), cell(4, 4, 40)];
  assert.deepEqual(truePasses(output.join('')), {
    'perf/2/1': 5,
    'perf/2/2': 9,
    'perf/4/1': 10,
    'perf/4/2': 20,
    'perf/4/4': 90,
  });
});

test('contestants take turns, and each round is judged against its fastest peer', async () => {
  const turns = [];
  const target = { title: 'case', ours: 'us', theirs: ['a', 'b'] };
  const outcomes = await runContest(
    {
      contestants: [
        scripted('us', [1, 10, 2], turns),
        scripted('a', [4, 90, 4], turns),
        scripted('b', [9, 30, 9], turns),
      ],
      targets: [
        { ...target, atLeast: 3 },
        { ...target, atLeast: 3.1 },
        { ...target, atLeast: 0.9, atMost: 1.1 },
      ],
    },
    3,
  );
  assert.equal(turns.join(' '), 'us a b a b us b us a');
  const [, met, tooSlow, disagreeing] = table(outcomes).split('\n');
  assert.match(met, /^case +2\.00 +4\.00 +3\.00x +2\.00 to 4\.00 +>= 3\.00 +met$/);
  assert.match(tooSlow, /MISSED$/);
  assert.match(disagreeing, /0\.900 to 1\.10 +MISSED$/);
});

test('a time that is absent or zero is an error, not a ratio', async () => {
  for (const time of [undefined, 0, NaN]) {
    const contest = {
      contestants: [scripted('us', [time]), scripted('them', [1])],
      targets: [{ title: 'case', ours: 'us', theirs: ['them'], atLeast: 1 }],
    };
    await assert.rejects(runContest(contest, 1), /us: expected a time/);
  }
});

test('a peer that is named but missing says which package to install', () => {
  const bundle = scratch({ 'twintick.json': '{}' });
  const { status, stderr } = peers(['perf', '--bundle', bundle], { PATH: bundle });
  assert.equal(status, 2);
  assert.match(stderr, /^perf is not installed.*apt-get install linux-perf\n$/);
});

test('bad usage of the peers command gives one line and status 2', () => {
  for (const args of [['nobody'], ['--rounds', '0'], ['--fast'], ['--bundle', scratch()]]) {
    const { status, stderr } = peers(args);
    assert.equal(status, 2);
    assert.match(stderr, new RegExp(`^.*${args[0]}.*\n$`));
  }
});
