import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { within } from '../../portable/within.js';

const never = new Promise(() => {});

test('a wait ends with its work, its limit or its signal', async () => {
  assert.equal((await within(setTimeout(1, 'done'), null)).value, 'done');
  assert.equal((await within(never, 0.01)).late, true);
  assert.equal((await within(never, null, AbortSignal.abort())).late, true);
  await assert.rejects(within(Promise.reject(new Error('broken')), 1), /broken/);
});

test('time in which the program stood still is not counted', async (t) => {
  let now = 0;
  t.mock.method(performance, 'now', () => now);
  const waiting = within(setTimeout(250, 'done'), 10);
  now = 3_600_000;
  assert.deepEqual(await waiting, { late: false, value: 'done', seconds: 0.2 });
});
