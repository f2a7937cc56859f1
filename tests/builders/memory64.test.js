import assert from 'node:assert/strict';
import { test } from 'node:test';
import { whyUnavailable } from '../../portable/module.js';
import { findBrowser } from '../../shell/targets/find-browser.js';
import { skipFor } from '../support/missing.js';
import { scratch } from '../support/scratch.js';
import { rowsOf, twintick } from '../support/twintick.js';

const WIDTH = `#include <twintick/twintick.h>
TWINTICK_BENCHMARK("width", [](twintick::State& state) {
  for (auto _ : state) twintick::clobber();
  state.checksum(sizeof(void*));
});
`;

test(
  '-sMEMORY64 is measured where the engine has it, and skipped with the reason elsewhere',
  { skip: skipFor(!findBrowser('chromium') && 'Chromium is missing') },
  async () => {
    const quick = ['--rounds', '1', '--samples', '2', '--format', 'csv', '--out', 'results.json'];
    const args = [
      'run',
      'a.cpp',
      '--targets',
      'native,node,chromium',
      ...quick,
      '--',
      '-sMEMORY64',
    ];
    const { status, stdout, stderr } = await twintick(args, { cwd: scratch({ 'a.cpp': WIDTH }) });
    assert.equal(status, 0, stderr);
    const [native, node, chromium] = rowsOf(stdout);
    assert.deepEqual([chromium.status, chromium.checksum], ['ok', native.checksum]);
    if (whyUnavailable('plain', true)) {
      assert.equal(node.status, 'skipped');
      assert.match(node.message, /no 64-bit memory/);
    } else {
      assert.deepEqual([node.status, node.checksum], ['ok', native.checksum]);
    }
  },
);
