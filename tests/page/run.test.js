// Measuring in the page, in both browsers.

import assert from 'node:assert/strict';
import { after, before, describe, test } from 'node:test';
import { serveFolder } from '../../shell/server.js';
import { runIn } from '../support/bundle.js';
import { rowsOf } from '../support/twintick.js';
import { BROWSERS, startBrowser, Tab, whyNo } from './browsers.js';
import { faultsInTables } from './legible.js';
import { build, builtIn, DATA, fileUrl, MARKUP, QUICK, running } from './suites.js';

const dist = await builtIn('threads', 'asyncify');
const [hazards, ownMain] = await Promise.all([build('hazards.cpp'), build('own_main.cpp')]);
const CSV = [...QUICK, '--format', 'csv'];

const statuses = (rows) => rows.map(({ benchmark, status }) => `${benchmark} ${status}`);
const HAZARDS = ['fine/first ok', 'trap error', `${MARKUP}/1 ok`, `${MARKUP}/2 ok`, 'fine/data ok'];

async function finishedRows(tab, state = 'done') {
  assert.equal(await tab.settled(), state, await tab.text('#message'));
  return rowsOf(await tab.text('#report'));
}

async function served(t, bundle) {
  const server = await serveFolder(bundle);
  t.after(server.close);
  return server.url;
}

/** Runs in the page, where each measuring Worker holds a lock. Gives how many there are now. */
function countLiveWorkersAtEachStart() {
  const live = async () => (await navigator.locks.query()).held.length;
  globalThis.liveAtStart = [];
  globalThis.Worker = class extends Worker {
    constructor(url) {
      globalThis.liveAtStart.push(live());
      super(url);
    }
  };
  return live();
}

for (const kind of BROWSERS) {
  describe(`the page in ${kind}`, { skip: whyNo(kind) }, () => {
    let browser;
    before(async () => (browser = await startBrowser(kind)));
    after(() => browser.close());
    const open = (bundle, query = '') => Tab.open(browser, fileUrl(bundle, 'index.html') + query);

    test('from file://, it prints the percentile table of bench.js and shows the clock', async () => {
      const args = ['--filter', '^ffi/(direct|js_import)$', ...QUICK];
      const tab = await open(dist, running(...args));
      assert.equal(await tab.settled(), 'done');
      const header = (text) => /^benchmark +min .*$/m.exec(text)[0].split(/ +/);
      assert.deepEqual(header(await tab.text('#report')), header(runIn(dist, 'bench.js', args)));
      assert.deepEqual(await tab.texts('#table tbody th'), ['ffi/direct', 'ffi/js_import']);
      assert.match(await tab.text('#clock'), /\d [um]s.*must last \d+ ms.*twintick serve/s);
      assert.ok((await tab.texts('.picker .tag')).includes('needs twintick serve'));
      await tab.close();
    });

    test('rows with threads run when served, and say what they need from file://', async (t) => {
      const query = running('--filter', '^yield/(coroutine/2|fiber/1)/100$', ...CSV);
      const fromFile = await open(dist, query);
      const [threads, fibers] = await finishedRows(fromFile);
      assert.deepEqual([threads.status, fibers.status], ['skipped', 'ok']);
      assert.match(threads.message, /twintick serve/);
      assert.deepEqual(await fromFile.texts('tbody .absence .tag'), [
        'skipped',
        'needs twintick serve',
      ]);
      assert.doesNotMatch(await fromFile.text('tbody'), /isolated/);
      await fromFile.resize(390);
      assert.deepEqual(await fromFile.page.evaluate(faultsInTables), []);
      await fromFile.page.select('#thread', 'main');
      assert.ok(
        (await fromFile.texts('.picker .tag')).includes('needs twintick serve and a Worker'),
      );
      await fromFile.close();

      const tab = await Tab.open(browser, (await served(t, dist)) + query);
      assert.deepEqual(
        (await finishedRows(tab)).map(({ status }) => status),
        ['ok', 'ok'],
      );
      await tab.close();
    });

    for (const thread of ['worker', 'main']) {
      test(`a trap costs one row, and markup stays text (${thread})`, async () => {
        const tab = await open(hazards, `${running(...CSV)}&thread=${thread}`);
        const rows = await finishedRows(tab);
        assert.deepEqual(statuses(rows), HAZARDS);
        assert.match(rows[1].message, /wasm trap/);
        assert.equal(rows[0].target, thread === 'main' ? `${kind} main thread` : kind);
        await tab.page.click('tbody tr:last-of-type th button');
        assert.ok((await tab.texts('.detail dd')).includes(DATA));
        assert.ok((await tab.texts('#table tbody th')).includes(`${MARKUP}/1`));
        assert.match(await tab.text('#output'), /^<b>printed<\/b>\n/);
        assert.deepEqual(await tab.texts('#page :is(img, script, i, b)'), []);
        await tab.close();
      });
    }

    test('Cancel stops an endless loop and keeps what was measured; Run works again', async () => {
      const tab = await open(hazards, running('--filter', 'first|endless', ...CSV));
      await tab.until(() => document.querySelector('.progress code')?.textContent === 'endless');
      assert.match(await tab.text('tbody tr'), /\d [num]?s/);
      if (kind === 'chromium')
        assert.equal(await tab.page.evaluate(countLiveWorkersAtEachStart), 1);
      await tab.page.click('#cancel');
      const [first, endless] = await finishedRows(tab, 'cancelled');
      assert.deepEqual([first.status, endless.status], ['ok', 'skipped']);

      await tab.page.click('.picker summary');
      await tab.page.type('#search', 'FINE da');
      await tab.page.click('#choose-found');
      await tab.page.click('#run');
      assert.deepEqual(statuses(await finishedRows(tab)), ['fine/data ok']);
      if (kind === 'chromium')
        assert.deepEqual([...new Set(await tab.page.evaluate('Promise.all(liveAtStart)'))], [0]);
      await tab.close();
    });

    test('Run replaces only the run on the same thread, and the menu decides the rounds', async () => {
      const tab = await open(hazards, running('--filter', 'first', '--rounds', '2', ...CSV));
      const runs = async () =>
        (await finishedRows(tab)).map((row) => `${row.target} ${row.rounds}`);
      assert.deepEqual(await runs(), [`${kind} 2`]);
      assert.equal(await tab.text('#rounds :checked'), '2');
      await tab.page.select('#rounds', '');
      const main = `${kind} main thread`;
      for (const [thread, expected] of [
        ['main', [`${kind} (run 1) 2`, `${main} (run 2) 1`]],
        ['worker', [`${main} (run 2) 1`, `${kind} (run 3) 1`]],
      ]) {
        await tab.page.select('#thread', thread);
        await tab.page.click('#run');
        assert.deepEqual(await runs(), expected);
      }
      await tab.close();
    });

    test('a suite with its own main runs in a Worker, whatever was asked', async (t) => {
      for (const url of [fileUrl(ownMain, 'index.html'), await served(t, ownMain)]) {
        const tab = await Tab.open(browser, `${url}${running(...CSV)}&thread=main`);
        assert.deepEqual(statuses(await finishedRows(tab)), ['own/one ok', 'own/two ok']);
        assert.ok(await tab.page.$('#thread:disabled'));
        await tab.close();
      }
    });

    test('samples are flagged if another tab was in front', async () => {
      const tab = await open(hazards, '?filter=first&format=csv');
      await tab.page.waitForSelector('.picker');
      const measure = async () => {
        await tab.page.$eval('#run', (button) => button.click());
        return (await finishedRows(tab))[0].warnings;
      };
      const other = await browser.newPage();
      await other.bringToFront();
      await tab.until(() => document.hidden);
      assert.match(await measure(), /tab_hidden/);
      await other.close();
      await tab.page.bringToFront();
      await tab.until(() => !document.hidden);
      assert.doesNotMatch(await measure(), /tab_hidden/);
      await tab.close();
    });

    test('args takes what bench.js takes', async () => {
      const shape = (text) => text.replace(/ *[\d.]+/g, ' N');
      for (const args of [
        ['bits', 'classic', '-i', '1', '-j', '10'],
        ['ffis', '--list'],
        ['--help'],
      ]) {
        const tab = await open(dist, running(...args));
        assert.equal(await tab.settled(), 'done', await tab.text('#message'));
        assert.equal(shape(await tab.text('#report')), shape(runIn(dist, 'bench.js', args)));
        await tab.close();
      }
    });

    test('a bad address gives one message, and the reader can still choose', async () => {
      const refusals = [
        ['filter=nothing', /no benchmark matches/],
        ['filter=(', /parentheses/],
        ['args=--out+x', /Download/],
      ];
      for (const [query, message] of refusals) {
        const tab = await open(hazards, `?run=1&${query}`);
        assert.equal(await tab.settled(), 'error');
        assert.match((await tab.texts('#message p')).join('\n'), message);
        assert.equal((await tab.texts('.picker li')).length, 6);
        await tab.page.$eval('#choose-found', (button) => button.click());
        assert.equal(await tab.text('#status'), 'Ready to run 6 benchmarks');
        await tab.close();
      }
    });

    test('without WebAssembly it gives a remedy', async () => {
      const tab = await Tab.open(browser, 'about:blank');
      await tab.page.evaluateOnNewDocument(() => delete globalThis.WebAssembly);
      await tab.page.goto(fileUrl(hazards, 'index.html'));
      assert.equal(await tab.settled(), 'error');
      assert.match(await tab.text('#message p'), /needs WebAssembly.*use a current/);
      await tab.close();
    });
  });
}
