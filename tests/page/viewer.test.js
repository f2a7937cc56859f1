// Reading results: files opened in the page, and html reports.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, before, describe, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import axe from 'axe-core';
import { runIn } from '../support/bundle.js';
import { scratch } from '../support/scratch.js';
import { rowsOf, twintick } from '../support/twintick.js';
import { BROWSERS, startBrowser, Tab, whyNo } from './browsers.js';
import { builtIn, fileUrl, MARKUP, QUICK, running } from './suites.js';

const dist = await builtIn();
const cwd = scratch({ 'bad.json': '{"format_version": 99}' });
const at = (name) => path.join(cwd, name);

async function output(...args) {
  const { status, stdout, stderr } = await twintick(args, { cwd });
  assert.equal(status, 0, stderr);
  return stdout;
}

const measured = await twintick(
  [
    'run',
    dist,
    '--targets',
    'native,node',
    '--rounds',
    '6',
    '--filter',
    'bits/word_scan/2048/(1|32|1024)$',
    ...QUICK,
    '--format',
    'html',
  ],
  { cwd },
);
const [, savedResults] = /Results saved in (\S+)/.exec(measured.stderr);
const [, savedReport] = /Report saved in (\S+);/.exec(measured.stderr);
const results = fs.readFileSync(at(savedResults), 'utf8');
fs.writeFileSync(at('plain.json'), results);
fs.writeFileSync(at('marked.json'), results.replaceAll('bits/word_scan', `${MARKUP}é𝛑`));
const SCRIPTED =
  '<script>top.document.title = "ran"</script><img src=x onerror="top.document.title = 1">';
fs.writeFileSync(at('scripted.html'), measured.stdout + SCRIPTED);
fs.writeFileSync(
  at('cut.html'),
  measured.stdout.slice(0, measured.stdout.indexOf('data-file="0">') + 200),
);
fs.writeFileSync(at('other.html'), `<!doctype html>${SCRIPTED}`);

async function seriousFindings(tab) {
  await tab.page.evaluate(axe.source);
  const { violations } = await tab.page.evaluate('axe.run({resultTypes: ["violations"]})');
  return violations
    .filter(({ impact }) => ['serious', 'critical'].includes(impact))
    .map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}

test('web/index.html says how to build', () => {
  const page = fileURLToPath(new URL('../../web/index.html', import.meta.url));
  assert.match(fs.readFileSync(page, 'utf8'), /npm run build/);
});

test('run saves the html report beside its results, and prints the same with --format html', () => {
  assert.equal(savedReport, savedResults.replace(/json$/, 'html'));
  assert.ok(fs.readFileSync(at(savedReport), 'utf8') === measured.stdout);
});

for (const kind of BROWSERS) {
  describe(`results in ${kind}`, { skip: whyNo(kind) }, () => {
    let browser;
    before(async () => (browser = await startBrowser(kind)));
    after(() => browser.close());

    async function withFile(name, query = '', viewport = undefined) {
      const tab = await Tab.open(browser, fileUrl(dist, 'index.html') + query, viewport);
      await (query ? tab.settled() : tab.listed());
      await tab.reportAfter(() => tab.openFiles(at(name)));
      return tab;
    }

    async function htmlReport(...args) {
      fs.writeFileSync(at('page.html'), await output(...args, '--format', 'html'));
      const tab = await Tab.open(browser, fileUrl(at('page.html')));
      assert.equal(await tab.settled(), 'done');
      return tab;
    }

    test('every format has the bytes of the native program and of bench.js', async () => {
      const tab = await withFile('marked.json');
      for (const format of ['percentiles', 'csv', 'md', 'json', 'gbench', 'table']) {
        const shown = await tab.reportAfter(() => tab.page.select('#format', format));
        const args = ['report', at('marked.json'), '--format', format];
        assert.equal(shown, runIn(dist, 'bench_bits', args));
        assert.equal(shown, runIn(dist, 'bench.js', args));
        if (!['json', 'csv', 'md'].includes(format)) continue;
        const name = `twintick-results.${format}`;
        assert.deepEqual(await tab.downloaded(format), { name, text: shown });
      }
      await tab.close();
    });

    test("a file stands beside this browser's run, and a bad one loses nothing", async () => {
      const tab = await withFile(
        'plain.json',
        running('--filter', 'word_scan/2048/1$', '--samples', '3'),
      );
      const columns = ['benchmark', 'native (plain)', 'node (plain)', `${kind} (run 1)`];
      assert.deepEqual(await tab.texts('#table thead th'), columns);
      assert.match(await tab.text('tbody td:last-child .ratio'), /^~[\d.]+x$/);

      const before = [await tab.text('#report'), await tab.text('#table')];
      await tab.openFiles(at('bad.json'));
      await tab.page.waitForSelector('#message p');
      assert.match(await tab.text('#message p'), /^bad\.json: format_version 99 is newer/);
      assert.deepEqual([await tab.text('#report'), await tab.text('#table')], before);

      await tab.reportAfter(() => tab.page.click('[aria-label="Remove plain.json"]'));
      assert.ok((await tab.texts('#table thead th')).includes('p95'));
      await tab.close();
    });

    test('a dropped file is opened', async () => {
      const tab = await Tab.open(browser, fileUrl(dist, 'index.html'));
      const drop = (text) => {
        const event = new Event('drop', { bubbles: true, cancelable: true });
        event.dataTransfer = { files: [new File([text], 'dropped.json')] };
        document.body.dispatchEvent(event);
      };
      const shown = await tab.reportAfter(() => tab.page.evaluate(drop, results));
      assert.equal(shown, runIn(dist, 'bench_bits', ['report', at('plain.json')]));
      await tab.close();
    });

    test('an html report is opened as text, and other pages are refused', async () => {
      const tab = await withFile('scripted.html');
      assert.equal(
        await tab.text('#report'),
        runIn(dist, 'bench_bits', ['report', at('plain.json')]),
      );
      assert.equal(await tab.page.title(), 'twintick');
      await tab.openFiles(at('cut.html'), at('other.html'));
      await tab.page.waitForSelector('#message p + p');
      const [cut, other] = await tab.texts('#message p');
      assert.match(cut, /^cut\.html: this report is damaged/);
      assert.match(other, /^other\.html: this page holds no results/);
      await tab.close();
    });

    test('the table sorts and filters by keyboard, and the charts follow', async () => {
      const tab = await withFile('plain.json');
      const rows = rowsOf(
        runIn(dist, 'bench_bits', ['report', at('plain.json'), '--format', 'csv']),
      );
      const slowestFirst = rows
        .filter(({ target }) => target === 'native')
        .sort((a, b) => b.median_ns - a.median_ns)
        .map(({ benchmark }) => benchmark);
      await tab.page.focus('thead th:nth-child(2) button');
      await tab.page.keyboard.press('Enter');
      await tab.page.keyboard.press('Enter');
      assert.deepEqual(await tab.texts('#table tbody th'), slowestFirst);
      assert.ok(await tab.page.$('#sweeps svg'));

      await tab.page.type('#filter', '/32');
      assert.deepEqual(await tab.texts('#table tbody th'), ['bits/word_scan/2048/32']);
      const ratio = (await tab.text('tbody td:last-child .aside')).trim().replace(/\s+/, ' ');
      const titles = await tab.texts('#overview svg path title');
      assert.deepEqual(titles, [`bits/word_scan/2048/32 on node: ${ratio}`]);

      await tab.page.focus('tbody th button');
      await tab.page.keyboard.press('Enter');
      assert.equal((await tab.texts('.detail svg')).length, 4);
      assert.ok(await tab.page.$('.detail .warm-up circle'));
      await tab.close();
    });

    test('an html report holds the text report, and markup stays text', async () => {
      const args = ['report', 'marked.json', '--baseline', 'node'];
      const tab = await htmlReport(...args);
      assert.equal(await tab.text('#report'), await output(...args));
      const verbose = await tab.reportAfter(() => tab.page.click('#verbose'));
      assert.equal(verbose, await output(...args, '--verbose'));
      assert.equal(await tab.text('#overview-title'), 'Ratio to node');
      assert.ok((await tab.texts('#table tbody th')).every((name) => name.startsWith(MARKUP)));
      assert.deepEqual(await tab.texts('#page :is(img, script)'), []);
      assert.deepEqual(await tab.texts('.sources button'), []);
      const linked = await tab.page.$$eval('.jumps a', (links) => links.map(({ hash }) => hash));
      assert.deepEqual(
        linked,
        await tab.page.$$eval('section[id]', (all) => all.map(({ id }) => `#${id}`)),
      );
      await tab.close();
    });

    test('an html report of a comparison shows its verdicts', async () => {
      const args = ['compare', 'plain.json', 'plain.json'];
      const tab = await htmlReport(...args);
      assert.equal(await tab.text('#report'), await output(...args));
      const verdicts = rowsOf(await output(...args, '--format', 'csv')).map((row) => row.verdict);
      assert.deepEqual((await tab.texts('tbody td > .tag:first-child')).sort(), verdicts.sort());
      assert.ok(await tab.page.$('#overview svg'));
      const marks = (selector) =>
        tab.page.$$eval(`${selector} .swatch`, (all) =>
          all.map((mark) => `${mark.parentNode.textContent} ${mark.className} ${mark.style.color}`),
        );
      const ofTargets = await marks('#targets');
      for (const mark of await marks('#overview')) assert.ok(ofTargets.includes(mark), mark);
      await tab.close();
    });

    if (kind !== 'chromium') return;
    test('axe-core finds nothing serious, light or dark, and a phone needs no side scroll', async () => {
      for (const [value, width] of [
        ['light', 1200],
        ['dark', 360],
      ]) {
        const tab = await withFile('marked.json', '', { width, height: 800 });
        await tab.page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value }]);
        await (await tab.page.waitForSelector('.picker summary')).click();
        await tab.page.click('tbody th button');
        await tab.openFiles(at('bad.json'));
        await tab.page.waitForSelector('#message p');
        assert.deepEqual(await seriousFindings(tab), []);
        assert.ok((await tab.page.evaluate(() => document.documentElement.scrollWidth)) <= width);
        await tab.close();
      }
    });
  });
}
