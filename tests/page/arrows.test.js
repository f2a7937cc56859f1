import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { ESLint } from 'eslint';

const eslint = new ESLint({ cwd: fileURLToPath(new URL('../..', import.meta.url)) });

async function brokenRules(filePath, text) {
  const [{ messages }] = await eslint.lintText(text, { filePath });
  return messages.map(({ ruleId }) => ruleId);
}

test('shell/ and web/ share portable/ and nothing else, types included', async () => {
  for (const [file, text] of [
    ['shell/a.js', "import '../web/page/state.js';"],
    ['shell/x/a.js', "await import('../../portable/../web/a.js');"],
    ['shell/a.js', "/** @import {State} from '../web/page/state.js' */"],
    ['web/a.js', "/** @typedef {import('../shell/files.js').Bundle} Bundle */"],
    ['web/a.js', "export * from 'node:fs';"],
    ['portable/a.js', "export { log } from '../shell/terminal/text.js';"],
    ['portable/a.js', "import 'lit-html';"],
  ]) {
    assert.deepEqual(await brokenRules(file, text), ['twintick/arrows'], text);
  }
  for (const file of ['shell/a.js', 'web/a.js', 'portable/a.js']) {
    assert.deepEqual(await brokenRules(file, "import '../portable/drive.js';"), []);
  }
});

test('a part of shell/ imports only those before it, types included', async () => {
  for (const [file, text] of [
    ['shell/targets/a.js', "import '../builders/index.js';"],
    ['shell/cache/a.js', "await import('../toolchain/run.js');"],
    ['shell/inputs/a.js', "/** @import {ProjectCopy} from '../builders/copies/project-copy.js' */"],
    ['shell/files.js', "export * from './bundle/data.js';"],
    ['shell/unlisted/a.js', "import '../disk.js';"],
    ['shell/commands/a.js', "import '../unlisted/a.js';"],
  ]) {
    assert.deepEqual(await brokenRules(file, text), ['twintick/arrows'], `${file}: ${text}`);
  }
  for (const name of ['./b.js', '../failures.js', '../../targets/index.js', '../../disk.js']) {
    assert.deepEqual(await brokenRules('shell/builders/make/a.js', `import '${name}';`), [], name);
  }
});

test('only web/ knows the browser, and only shell/ knows Node', async () => {
  for (const [file, text] of [
    ['shell/a.js', 'document.close();'],
    ['web/a.js', 'process.exit();'],
    ['portable/a.js', 'document.close();'],
    ['portable/a.js', 'process.exit();'],
  ]) {
    assert.deepEqual(await brokenRules(file, text), ['no-undef'], `${file}: ${text}`);
  }
});
