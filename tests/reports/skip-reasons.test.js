// Files of twintick 0.1.0 give the reason for a skip only in words.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { scratch } from '../support/scratch.js';
import { twintick } from '../support/twintick.js';

const OLD_WORDS = {
  not_registered: 'not registered in this build',
  no_jspi: 'this engine has no JSPI; it needs Node 24, or a recent Chromium or Firefox',
  bun_threads: "Emscripten's threads hang under Bun; use Node or a browser",
  not_isolated: 'threads need a cross-origin isolated page; open it through twintick serve',
  main_thread: 'the main thread may not wait for threads; measure in a Worker',
};

/** Each skip is a row on the old side of a comparison, whose new side is skipped in other words. */
async function reread(skips) {
  const results = {
    format_version: 1,
    comparison: {
      margin: 0.05,
      screening_rounds: 1,
      sides: [{ target: 't', old_side: 'old', new_side: 'new' }],
    },
    targets: [{ name: 'old' }, { name: 'new' }],
    benchmarks: skips.map((_, row) => ({ name: `row ${row}` })),
    measurements: skips.flatMap((skip, row) => [
      { benchmark: `row ${row}`, target: 'old', status: 'skipped', ...skip },
      { benchmark: `row ${row}`, target: 'new', status: 'skipped', message: 'not today' },
    ]),
  };
  const cwd = scratch({ 'r.json': JSON.stringify(results) });
  const { stdout } = await twintick(['report', 'r.json', '--format', 'json'], { cwd });
  const { measurements, derived } = JSON.parse(stdout);
  return measurements
    .filter(({ target }) => target === 'old')
    .map(({ benchmark, skip_reason }) => [
      skip_reason,
      derived.verdicts.find((each) => each.benchmark === benchmark).verdict,
    ]);
}

test('the reader derives each reason from its old words', async () => {
  assert.deepEqual(
    await reread(Object.values(OLD_WORDS).map((message) => ({ message }))),
    Object.keys(OLD_WORDS).map((id) => [id, id === 'not_registered' ? 'added' : 'skipped']),
  );
});

test('where a file has the field, the words decide nothing', async () => {
  const skips = [
    { skip_reason: 'other', message: OLD_WORDS.not_registered },
    { skip_reason: 'not_registered', message: 'reworded' },
  ];
  assert.deepEqual(await reread(skips), [
    ['other', 'skipped'],
    ['not_registered', 'added'],
  ]);
});
