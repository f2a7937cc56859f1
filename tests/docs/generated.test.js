import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import test from 'node:test';
import { generatedFiles } from '../../tools/generate/generate.js';

test('the schema and the types for JavaScript are those of the field lists', async () => {
  for (const { file, text } of await generatedFiles()) {
    assert.ok(readFileSync(file, 'utf8') === text, `${file} is stale; run npm run generate`);
  }
});
