import assert from 'node:assert/strict';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import MarkdownIt from 'markdown-it';
import { scratch } from '../support/scratch.js';
import { start, TWINTICK } from '../support/twintick.js';

const page = readFileSync(new URL('../../docs/tutorial.md', import.meta.url), 'utf8');

/** What each block of commands must print, in the order of the page. */
const EXPECTED = [
  [/^mean\/4000 .* ([5-9]|\d\d)[.\d]*x \(/m, /twintick explain .*mean\//],
  [/__addtf3/, /long double/],
  [/^mean\/4000 +node +improved/m],
  [/^node\/loose .* unbeaten$/m, /^node\/small /m],
  [/^mean\/4000 +node +regressed/m],
];

test("the tutorial's files and commands do what it says", async () => {
  const cwd = scratch();
  const tools = scratch({ gitconfig: '[user]\nname = test\nemail = test@example.invalid\n' });
  symlinkSync(TWINTICK, path.join(tools, 'twintick'));
  const env = {
    PATH: `${tools}${path.delimiter}${process.env.PATH}`,
    GIT_CONFIG_GLOBAL: path.join(tools, 'gitconfig'),
  };
  const expected = [...EXPECTED];
  let file;
  for (const { type, info, content } of new MarkdownIt().parse(page, {})) {
    if (type === 'inline') file = /ave this as `(.+)`:$/.exec(content)?.[1];
    if (type !== 'fence') continue;
    if (file) writeFileSync(path.join(cwd, file), content);
    if (info !== 'sh') continue;
    const { status, stdout, stderr } = await start('sh', ['-ec', content], { cwd, env }).ended;
    assert.equal(status, Number(/# exits with (\d)/.exec(content)?.[1] ?? 0), content + stderr);
    for (const pattern of expected.shift()) assert.match(stdout + stderr, pattern);
    assert.doesNotMatch(stdout, /checksum/i);
  }
  assert.deepEqual(expected, []);
});
