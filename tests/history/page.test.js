import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, before, describe, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { BROWSERS, startBrowser, Tab, whyNo } from '../page/browsers.js';
import { faultsInTables } from '../page/legible.js';
import { reportOf, stored } from './files.js';

const { stdout, cwd } = await reportOf(stored, '--format=html');
fs.writeFileSync(path.join(cwd, 'history.html'), stdout);
const url = pathToFileURL(path.join(cwd, 'history.html')).href;

for (const kind of BROWSERS) {
  describe(kind, { skip: whyNo(kind) }, () => {
    let browser;
    before(async () => (browser = await startBrowser(kind)));
    after(() => browser.close());

    test('a step is marked with its subject, and a click opens a comparison', async () => {
      const tab = await Tab.open(browser, url);
      assert.equal(await tab.settled(), 'done');
      assert.deepEqual(await tab.texts('.chart a text'), ['=Check <img src=x onerro…']);
      const titleAfter = async (element) => {
        await element.click();
        await tab.page.waitForSelector('#comparison[open]');
        const title = await tab.text('#compared');
        await tab.page.click('#comparison button');
        await tab.page.waitForFunction('!location.hash');
        return title;
      };
      const step = await tab.page.$('.found a');
      assert.equal(await titleAfter(step), '6dff179d4767 against f5f350745c19');
      const lastPoint = (await tab.page.$$('.chart a path')).at(-1);
      assert.equal(await titleAfter(lastPoint), 'a32a76bfdf14 against 017341eb909e');
      assert.equal(await tab.page.$('img'), null);
      await tab.close();
    });

    test('it fits a phone, and axe-core finds nothing serious', async () => {
      const tab = await Tab.open(browser, url, { width: 360, height: 700 });
      assert.equal(await tab.settled(), 'done');
      // A commit's hash may start like a figure, and its subject may wrap.
      const faults = await tab.page.evaluate(faultsInTables);
      assert.deepEqual(
        faults.filter((fault) => !/^broken: [0-9a-f]{12}/.test(fault)),
        [],
      );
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
