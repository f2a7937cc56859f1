// A run goes only when the reader means it to, and can be brought back.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, before, describe, test } from 'node:test';
import { serveFolder } from '../../shell/server.js';
import { runIn } from '../support/bundle.js';
import { scratch } from '../support/scratch.js';
import { BROWSERS, startBrowser, Tab, whyNo } from './browsers.js';
import { threeBuilds } from './made-results.js';
import { builtIn, fileUrl, QUICK, running } from './suites.js';

const dist = await builtIn();
const cwd = scratch({ 'builds.json': JSON.stringify(threeBuilds()) });
const PAGE = fileUrl(dist, 'index.html');
const ONE_ROW = `?${new URLSearchParams({ args: ['ffis', '--filter', '^ffi/direct$', ...QUICK].join(' ') })}`;

/** Runs in the page. Nothing can be measured between the two clicks. */
function runAndCancel() {
  document.getElementById('run').click();
  document.getElementById('cancel').click();
}

/** Runs in the page, before its own script. */
function cancelAsItStarts() {
  addEventListener('DOMContentLoaded', () => document.getElementById('cancel').click());
}

/** Runs in the page. A browser that a script drives is never asked, so this one poses as a reader's. */
function asksBeforeLeaving() {
  Object.defineProperty(navigator, 'webdriver', { value: false, configurable: true });
  const asks = !dispatchEvent(new Event('beforeunload', { cancelable: true }));
  delete navigator.webdriver;
  return asks;
}

/** Runs in the page. It leaves room for half as much again as is stored. */
function fillStorage() {
  sessionStorage.spare = ' '.repeat(Object.values(sessionStorage).join().length / 2);
  for (let size = 2 ** 23; size >= 64; size /= 2) {
    try {
      sessionStorage[size] = ' '.repeat(size);
    } catch {
      continue;
    }
  }
  delete sessionStorage.spare;
}

for (const kind of BROWSERS) {
  describe(`keeping runs in ${kind}`, { skip: whyNo(kind) }, () => {
    let browser;
    before(async () => (browser = await startBrowser(kind)));
    after(() => browser.close());

    async function pressRun(tab) {
      await tab.page.click('#run');
      assert.equal(await tab.settled(), 'done');
      return tab.text('#report');
    }

    test('Cancel and Space lose no run, and a replaced or removed one comes back', async () => {
      const tab = await Tab.open(browser, PAGE + ONE_ROW);
      const first = await pressRun(tab);
      await tab.page.keyboard.press(' ');
      assert.equal(await tab.text('#status'), 'Done');

      await tab.page.evaluate(runAndCancel);
      assert.equal(await tab.settled(), 'cancelled');
      assert.equal(await tab.text('#status'), 'Cancelled before anything was measured.');
      assert.deepEqual([await tab.text('#report'), await tab.sources()], [first, ['run 1']]);

      // Now it is cancelled once the table of the new run is on screen.
      await tab.page.evaluate(() => {
        const watch = new MutationObserver(() => {
          if (!document.querySelector('.put-aside')) return;
          document.getElementById('cancel').click();
          watch.disconnect();
        });
        watch.observe(document.querySelector('.sources'), { childList: true });
        document.getElementById('run').click();
      });
      assert.equal(await tab.settled(), 'cancelled');
      assert.deepEqual([await tab.text('#report'), await tab.sources()], [first, ['run 1']]);

      await tab.reportAfter(() => tab.openFiles(path.join(cwd, 'builds.json')));
      await tab.until(() => document.body.dataset.state === 'done');
      assert.equal(await tab.text('#status'), 'Ready to run 1 benchmark');
      await pressRun(tab);
      assert.deepEqual(await tab.sources(), ['[run 1]', 'builds.json', 'run 2']);
      assert.doesNotMatch((await tab.downloaded('json')).text, /this browser/);

      await tab.reportAfter(() => tab.page.click('[title="Remove builds.json"]', { count: 2 }));
      assert.deepEqual(await tab.sources(), ['[run 1]', '[builds.json]', 'run 2']);
      await tab.reportAfter(() => tab.page.click('[title="Remove run 2"]'));
      assert.equal(
        await tab.reportAfter(() => tab.page.click('[title="Bring back run 1"]')),
        first,
      );
      await tab.close();
    });

    test('a reload keeps the runs, and leaving asks until they are downloaded', async () => {
      const tab = await Tab.open(browser, PAGE + ONE_ROW);
      assert.equal(await tab.page.evaluate(asksBeforeLeaving), false);
      await pressRun(tab);
      const second = await pressRun(tab);
      await tab.page.reload();
      assert.equal(await tab.settled(), 'done');
      assert.deepEqual(
        [await tab.text('#report'), await tab.sources()],
        [second, ['[run 1]', 'run 2']],
      );
      assert.equal(await tab.page.evaluate(asksBeforeLeaving), true);
      await tab.downloaded('json');
      assert.equal(await tab.page.evaluate(asksBeforeLeaving), true, 'run 1 is in no file');
      assert.deepEqual(await tab.texts('.sources .tag'), ['not downloaded']);
      await tab.reportAfter(() => tab.page.click('[title="Bring back run 1"]'));
      fs.writeFileSync(path.join(cwd, 'both.json'), (await tab.downloaded('json')).text);
      assert.equal(await tab.page.evaluate(asksBeforeLeaving), false);

      // Opened again, the file's run 1 cannot pass for that of this tab.
      await tab.reportAfter(() => tab.page.click('[title="Remove run 1"]'));
      await tab.reportAfter(() => tab.openFiles(path.join(cwd, 'both.json')));
      assert.deepEqual(
        (await tab.texts('#table thead th')).slice(1),
        ['run 1 in both', 'run 2 in both', 'run 2'].map((run) => `${kind} (${run})`),
      );

      // A script that starts a run gets that one alone.
      await tab.page.goto(PAGE + running('ffis', 'classic', '--runs', '10', '--calls', '1000'));
      assert.equal(await tab.settled(), 'done');
      assert.deepEqual(await tab.sources(), ['[run 1]', '[run 2]', 'run 3']);
      const counterIn = (text) => /Counter: (.*)\.$/m.exec(text)[1];
      const counter = counterIn(await tab.text('#report'));
      assert.match(counter, /^-\d+$/);
      const saved = path.join(cwd, 'classic.json');
      fs.writeFileSync(saved, (await tab.downloaded('json')).text);
      assert.equal(
        counterIn(runIn(dist, 'bench_bits', ['report', saved, '--format', 'percentiles'])),
        counter,
      );
      await tab.close();
    });

    test('a reload keeps the choice, and in a full storage the run that no file has', async (t) => {
      const server = await serveFolder(dist);
      t.after(server.close);
      const query = `?${new URLSearchParams({ args: ['ffis', ...QUICK].join(' ') })}`;
      const tab = await Tab.open(browser, server.url + query);
      await (await tab.page.waitForSelector('#search')).type('ffi/js_import');
      await tab.page.click('#choose-found');
      const ticked = () => tab.texts('.picker li:has(:checked)');
      const chosen = await ticked();
      await pressRun(tab);
      await tab.page.evaluate(fillStorage);
      await pressRun(tab);
      await tab.downloaded('json');
      await tab.page.select('#rounds', '4');

      await tab.page.goto(`${server.url}index.html${query}`);
      await tab.page.waitForSelector('.picker');
      assert.deepEqual(await tab.sources(), ['[run 1]']);
      assert.deepEqual([await ticked(), await tab.text('#rounds :checked')], [chosen, '4']);
      await tab.close();
    });

    test('after Cancel in the listing there is a picker, which offers only what can run', async () => {
      const tab = await Tab.open(browser, 'about:blank');
      await tab.page.evaluateOnNewDocument(cancelAsItStarts);
      await tab.page.goto(`${PAGE}?run=1`);
      assert.equal(await tab.settled(), 'cancelled');
      await (await tab.page.waitForSelector('.picker summary')).click();
      const rows = await tab.page.$$eval('.picker li:has(input)', (all) =>
        all.map((row) => {
          const { checked, disabled } = row.querySelector('input');
          return { checked, disabled, text: row.textContent.trim().replace(/\s+/g, ' ') };
        }),
      );
      const rowOf = (name) => rows.find(({ text }) => `${text} `.startsWith(`${name} `));
      assert.deepEqual(rowOf('ffi/direct'), { checked: true, disabled: false, text: 'ffi/direct' });
      assert.equal(rowOf('yield/fiber/1/100').disabled, false);
      for (const name of [
        'ffi/shared_library',
        'yield/fiber/2/100',
        'yield/os_thread/1/100',
        'yield/event_loop/set_immediate',
        'bits/avx2/decode/2',
      ]) {
        const { text, ...box } = rowOf(name);
        assert.deepEqual(box, { checked: false, disabled: true }, name);
        assert.match(text, /cannot run here \w/);
      }

      await tab.page.click('.picker .toolbar button:last-child');
      assert.equal(await tab.text('#status'), 'Choose a benchmark to run');
      await tab.close();
    });
  });
}
