// The charts' labels and scales, which need no browser.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as Plot from '@observablehq/plot';
import { shortLabels } from '../../web/charts/labels.js';
import { colourOf, symbolOf } from '../../web/charts/plot.js';
import { parameterScale } from '../../web/charts/sweep.js';
import { logTicks } from '../../web/charts/ticks.js';

test('a long name loses its middle, unless that is where it differs', () => {
  const name = (verb, key) => `BM_${verb}<std::map<${key}, std::vector<int>>>/threads:1`;
  assert.deepEqual(shortLabels(['short', name('lookup', 'int'), name('insert', 'int')], 20), [
    'short',
    'BM_lookup<…threads:1',
    'BM_insert<…threads:1',
  ]);
  assert.deepEqual(shortLabels([name('lookup', 'int'), name('lookup', 'long')], 20), [
    'BM_loo…map<int, std…',
    'BM_loo…map<long, st…',
  ]);
});

test('a log axis has at least three ticks, and few more than it has room for', () => {
  assert.deepEqual(logTicks(2.1, 9.9, 5), [4, 6, 8]);
  assert.deepEqual(logTicks(0.9, 1100, 5), [1, 10, 100, 1000]);
  for (let low = 0.01; low < 1000; low *= 1.37) {
    for (let span = 1.04; span < 1e12; span **= 1.2) {
      for (const room of [1, 4, 5, 14]) {
        const { length } = logTicks(low, low * span, room);
        assert.ok(length >= 3 && length <= Math.max(room, 3) + 2, `${low} ${span} ${room}`);
      }
    }
  }
});

test('a sweep from 0 still gives each decade about the same width', () => {
  const x = { ...parameterScale([0, 1, 10, 100, 1000]), domain: [0, 1000], range: [0, 1] };
  const { type, apply: scale } = Plot.scale({ x });
  assert.equal(type, 'symlog');
  assert.equal(scale(0), 0);
  assert.ok(Math.abs((scale(1000) - scale(100)) / (scale(100) - scale(10)) - 1) < 0.05);
  assert.equal(parameterScale([1, 2, 3]).type, 'log');
});

test('32 targets have 32 marks', () => {
  const marks = Array.from({ length: 32 }, (_, at) => colourOf(at) + symbolOf(at));
  assert.equal(new Set(marks).size, 32);
});
