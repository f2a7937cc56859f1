import assert from 'node:assert/strict';
import { test } from 'node:test';
import { scratch } from '../support/scratch.js';
import { start } from '../support/twintick.js';

test('a missing browser skips its tests, but fails them in CI', async () => {
  const cwd = scratch({
    'package.json': '{"type":"module"}',
    'one.js': `import { test } from 'node:test';
      import { whyNo } from '${new URL('browsers.js', import.meta.url)}';
      test('in Firefox', { skip: whyNo('firefox') }, () => {});`,
  });
  const env = { TWINTICK_FIREFOX: '/no/firefox', NODE_TEST_CONTEXT: undefined };
  const run = (CI) => start('one.js', [], { cwd, env: { ...env, CI } }).ended;
  const [here, inCi] = [await run(undefined), await run('true')];
  assert.deepEqual([here.status, inCi.status], [0, 1]);
  assert.match(here.stdout, /SKIP firefox was not found/);
  assert.match(inCi.stderr, /firefox was not found/);
});
