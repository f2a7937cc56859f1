import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { test } from 'node:test';
import { buildInTree } from '../../shell/products/checkout-trees.js';

const WAYS = [
  { title: 'natively', tree: 'native', command: ['./unit_tests'] },
  { title: 'with ASan and UBSan', tree: 'asan', command: ['./unit_tests'] },
  { title: 'under wasm', tree: 'plain', command: [process.execPath, 'unit_tests.cjs'] },
];

for (const { title, tree, command } of WAYS) {
  test(`the C++ unit tests pass ${title}`, async (t) => {
    const cwd = await buildInTree(tree, ['unit_tests'], console.error);
    const result = spawnSync(path.resolve(cwd, command[0]), command.slice(1), {
      cwd,
      encoding: 'utf8',
      timeout: 600_000,
    });
    assert.equal(result.status, 0, result.stdout + result.stderr);
    assert.match(result.stdout, /Status: .*SUCCESS/);
    const [summary, count] = /test cases: +(\d+) .*/.exec(result.stdout) ?? [];
    assert.ok(Number(count) > 0, 'no test case ran');
    t.diagnostic(summary);
  });
}
