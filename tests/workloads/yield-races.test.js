import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { test } from 'node:test';
import { buildInTree } from '../../shell/products/checkout-trees.js';

const program = path.join(await buildInTree('tsan', ['yield_races'], console.error), 'yield_races');

function run(...args) {
  const options = { encoding: 'utf8', timeout: 120_000 };
  const result = spawnSync(program, args, options);
  // Older sanitizers cannot start under the address randomisation of newer kernels.
  const cannotStart = result.signal === 'SIGSEGV' || /unexpected memory map/.test(result.stderr);
  return cannotStart ? spawnSync('setarch', ['-R', program, ...args], options) : result;
}

test('ThreadSanitizer finds no race in the coroutine scheduler', () => {
  const { status, stdout, stderr } = run();
  assert.deepEqual([status, stdout, stderr], [0, 'the scenarios hold\n', '']);
});

test('ThreadSanitizer finds a race between two coroutines that have one', () => {
  assert.match(run('race').stderr, /ThreadSanitizer: data race/);
});
