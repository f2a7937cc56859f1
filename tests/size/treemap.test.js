import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, before, describe, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { BROWSERS, startBrowser, Tab, whyNo } from '../page/browsers.js';
import { faultsInTables } from '../page/legible.js';
import { scratch } from '../support/scratch.js';
import { twintick } from '../support/twintick.js';
import { FUNCTIONS, HOSTILE, moduleWith } from './modules.js';

const cwd = scratch();
fs.writeFileSync(path.join(cwd, 'old.wasm'), moduleWith(FUNCTIONS));
fs.writeFileSync(
  path.join(cwd, 'new.wasm'),
  moduleWith([['render()', 3000], ...FUNCTIONS.slice(1)]),
);

async function report(name, ...args) {
  const { status, stdout, stderr } = await twintick(['size', '--format=html', ...args], { cwd });
  assert.equal(status, 0, stderr);
  fs.writeFileSync(path.join(cwd, name), stdout);
  return pathToFileURL(path.join(cwd, name)).href;
}
const single = await report('single.html', 'old.wasm');
const difference = await report('difference.html', '--old', 'old.wasm', 'new.wasm');

const areaOf = (tab, name) =>
  tab.page.$eval(`#treemap > [title^="${name}:"]`, (tile) => tile.offsetWidth * tile.offsetHeight);

for (const kind of BROWSERS) {
  describe(kind, { skip: whyNo(kind) }, () => {
    let browser;
    before(async () => (browser = await startBrowser(kind)));
    after(() => browser.close());
    const open = async (url, viewport) => {
      const tab = await Tab.open(browser, url, viewport);
      assert.equal(await tab.settled(), 'done');
      return tab;
    };

    test('areas follow bytes, and the keyboard zooms in and out', async () => {
      const tab = await open(single);
      const ratio = (await areaOf(tab, 'libc++')) / (await areaOf(tab, 'allocator'));
      assert.ok(Math.abs(ratio - 700 / 600) < 0.03, String(ratio));
      await tab.page.focus('#treemap');
      for (const key of ['ArrowRight', 'Enter']) await tab.page.keyboard.press(key);
      assert.deepEqual(await tab.texts('#trail button'), ['wasm', 'own code']);
      assert.deepEqual(await tab.texts('#boxes b'), ['parse', 'sort', ...HOSTILE.toReversed()]);
      await tab.page.keyboard.press('Escape');
      assert.deepEqual(await tab.texts('#trail button'), ['wasm']);
      await tab.close();
    });

    test('a search finds a function at any depth, and dims the rest', async () => {
      const tab = await open(single);
      await tab.page.type('#search', 'SORT');
      assert.deepEqual(await tab.texts('#boxes b'), ['sort']);
      assert.deepEqual(await tab.texts('#treemap > :not(.dimmed) > .label b'), ['own code']);
      await tab.page.click('#boxes button');
      assert.match(await tab.text('#told'), /sort:\s+750 B, .*×3/);
      await tab.close();
    });

    test('a difference fits a phone, and axe-core finds nothing serious', async () => {
      const tab = await open(difference, { width: 360, height: 700 });
      await tab.page.click('#treemap > button');
      assert.deepEqual(await tab.texts('#boxes .amount'), ['+3.00 kB, came', '-1.00 kB, went']);
      const ratio = (await areaOf(tab, 'render')) / (await areaOf(tab, 'parse'));
      assert.ok(Math.abs(ratio - 3) < 0.1, String(ratio));
      assert.deepEqual(await tab.page.evaluate(faultsInTables), []);
      await tab.page.evaluate(axe.source);
      const { violations } = await tab.page.evaluate('axe.run({resultTypes: ["violations"]})');
      assert.deepEqual(
        violations.filter(({ impact }) => impact !== 'minor').map(({ id }) => id),
        [],
      );
      await tab.close();
    });
  });
}
