import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { measure } from '../projects/projects.js';

const root = new URL('../../', import.meta.url);

test("the README's command measures the example project", async () => {
  const [, folder] = /^npm start -s -- (\S+)/m.exec(
    readFileSync(new URL('README.md', root), 'utf8'),
  );
  const run = await measure(fileURLToPath(new URL(folder, root)), 'native,node');
  assert.equal(run.status, 0, run.stderr);
  assert.deepEqual(
    run.rows.map((row) => `${row.benchmark} ${row.target} ${row.status}`).sort(),
    ['BM_Fnv1a/64', 'BM_Fnv1a/4096', 'BM_Fold/64', 'BM_Fold/4096']
      .flatMap((name) => [`${name} native ok`, `${name} node ok`])
      .sort(),
  );
});
