// What the page shows is what was measured: whole, in its place, and the same once it is saved.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { after, before, describe, test } from 'node:test';
import which from 'which';
import { runIn } from '../support/bundle.js';
import { skipFor } from '../support/missing.js';
import { scratch } from '../support/scratch.js';
import { twintick } from '../support/twintick.js';
import { BROWSERS, startBrowser, Tab, whyNo } from './browsers.js';
import { faultsInTables, isInSight, overprinted, stickingOut } from './legible.js';
import { comparison, fourTargets, oneRound, TARGETS, threeBuilds } from './made-results.js';
import { builtIn, fileUrl } from './suites.js';

const WIDTHS = [320, 390, 768, 1280];
const whyNoPdf = skipFor(
  !which.sync('pdftotext', { nothrow: true }) && 'pdftotext is missing; install poppler-utils',
);

const dist = await builtIn();
const cwd = scratch({
  'results.json': JSON.stringify(fourTargets()),
  'other/results.json': JSON.stringify(fourTargets()),
  'builds.json': JSON.stringify(threeBuilds()),
  'verdicts.json': JSON.stringify(comparison()),
  'worker.json': JSON.stringify(oneRound('worker', 1.5, 1.2)),
  'main.json': JSON.stringify(oneRound('main', 1.8, 1.02)),
  'bad.json': '[',
});
const at = (name) => path.join(cwd, name);
/** Firefox prints ligatures. */
const squeezed = (text) => text.normalize('NFKC').replace(/\s/g, '');
const reportOf = (name, ...args) => runIn(dist, 'bench_bits', ['report', at(name), ...args]);

for (const [name, ...args] of [
  ['builds.html', 'builds.json'],
  ['chromium.html', 'results.json', '--baseline', 'chromium'],
]) {
  const { status, stdout, stderr } = await twintick(['report', ...args, '--format=html'], { cwd });
  assert.equal(status, 0, stderr);
  fs.writeFileSync(at(name), stdout);
}

for (const kind of BROWSERS) {
  describe(`figures in ${kind}`, { skip: whyNo(kind) }, () => {
    let browser;
    let tab;
    before(async () => {
      browser = await startBrowser(kind);
      tab = await Tab.open(browser, 'about:blank');
    });
    after(() => tab.close().finally(() => browser.close()));

    async function open(...names) {
      const count = (await tab.sources()).length + names.length;
      await tab.openFiles(...names.map(at));
      const read = (all) =>
        document.querySelectorAll('.sources li').length === all &&
        !document.querySelector('#opening p');
      await tab.until(read, count);
    }

    async function visit(url) {
      await tab.page.goto(url);
      await tab.resize(1280);
    }

    async function showOnly(...names) {
      await visit(fileUrl(dist, 'index.html'));
      await tab.listed();
      await open(...names);
    }

    const inSight = (selector) => tab.page.$eval(selector, isInSight);

    test('every figure is whole and no label overprints, at any width', async () => {
      for (const files of [
        ['results.json'],
        ['results.json', 'other/results.json'],
        ['builds.json'],
        ['verdicts.json'],
      ]) {
        await showOnly(...files);
        await tab.page.click('tbody th button');
        for (const width of WIDTHS) {
          await tab.resize(width);
          const where = `${files} at ${width} px`;
          assert.deepEqual(await tab.page.evaluate(faultsInTables), [], where);
          assert.deepEqual(await tab.page.$$eval('svg.chart', overprinted), [], where);
          assert.deepEqual(await tab.page.$$eval('.jumps a, .toolbar *', stickingOut), [], where);
        }
      }
    });

    /** Prints a file on A4, checks that no figure is missing, and gives the text of the sheets. */
    async function printed(file) {
      await showOnly(file);
      const cells = await tab.texts('#table :is(.strong, .ratio, .aside .quiet), #sizes td');
      const names = await tab.texts('tbody th code');
      const input = await tab.page.pdf({ format: 'A4' });
      const sheets = execFileSync('pdftotext', ['-raw', '-', '-'], { input }).toString();
      const [tables, text] = sheets.split('Text report');
      const all = squeezed(tables);
      const lacking = (part, wanted) => wanted.filter((each) => !part.includes(squeezed(each)));
      assert.deepEqual(lacking(all, cells), []);
      assert.deepEqual(lacking(all.slice(all.indexOf('Furtherright')), names), []);
      await tab.resize(1280);
      return { tables, lines: text.split('\n').map(squeezed) };
    }

    test(
      'A4 has every figure, and each sheet names its columns or marks',
      { skip: whyNoPdf },
      async () => {
        const { tables, lines } = await printed('results.json');
        const [table, chart] = tables.split(/Further right|Sweeps/).map((part) =>
          part
            .split('\f')
            .filter((sheet) => sheet.includes('/2048/'))
            .map(squeezed),
        );
        assert.ok(table.length > 1 && chart.length > 1);
        for (const sheet of table) assert.ok(sheet.includes(`benchmark${TARGETS.join('')}`), sheet);
        for (const sheet of chart) assert.ok(sheet.includes(TARGETS.slice(1).join('')), sheet);
        for (const line of reportOf('results.json').split('\n'))
          assert.ok(lines.includes(squeezed(line)), line);
      },
    );

    test('a text report that is too wide for A4 is laid out anew', { skip: whyNoPdf }, async () => {
      const { lines } = await printed('builds.json');
      const rows = lines.filter((line) => line.startsWith('hash/64'));
      // No ratio has wrapped on to a line of its own, away from its heading.
      assert.equal(rows.join().match(/\dx/g).length, 11, rows.join('\n'));
    });

    test('two single rounds give the quotient of their times, and warm-up flattens neither', async () => {
      await showOnly('worker.json', 'main.json');
      assert.deepEqual(
        await tab
          .texts('#table :is(.strong, .ratio)')
          .then((all) => all.map((text) => text.replace(/^!\s*/, ''))),
        ['1.50 ns', '1.80 ns', '~1.20x'],
      );
      assert.match(reportOf('worker.json', at('main.json')), /1\.50 ns.*1\.80 ns ~1\.20x/);

      await tab.page.click('tbody th button');
      const heights = await tab.page.$$eval('.detail figure + figure', (all) =>
        all.map((figure) => figure.querySelector('g[fill^="var(--series"]').getBBox().height),
      );
      assert.ok(heights.length === 2 && heights.every((height) => height > 60), String(heights));
      assert.match(await tab.text('.detail figure + figure'), /off the scale, up to 1\.5 us/);
    });

    test('sorting, opening and Tab bring the right rows into sight, as a chart keeps its key there', async () => {
      await showOnly('results.json');
      await tab.page.$eval('#table tbody tr:last-child', (row) =>
        row.scrollIntoView({ block: 'end' }),
      );
      await tab.page.click('#table tbody tr:last-child button');
      assert.ok(await inSight('.detail .pairs'));
      assert.ok(await inSight('[aria-expanded=true]'));
      await tab.page.click('[aria-expanded=true]');

      assert.ok(await inSight('thead th:last-child button'));
      for (let clicks = 0; clicks < 2; clicks++) await tab.page.click('thead th:last-child button');
      assert.equal((await tab.texts('#table .ratio'))[2], '41.0x');
      assert.ok(await inSight('#table tbody tr'));

      await tab.openFiles(at('bad.json'));
      await tab.page.waitForSelector('#message p');
      assert.ok(await inSight('#message p'));
      assert.ok(await inSight('.jumps a'));

      await tab.page.focus('#table tbody tr:nth-child(15) button');
      for (const [presses, shift] of [
        [20, 'up'],
        [25, 'down'],
      ]) {
        await tab.page.keyboard[shift]('Shift');
        for (let press = 0; press < presses; press++) {
          await tab.page.keyboard.press('Tab');
          await tab.page.evaluate(() => new Promise(requestAnimationFrame));
          assert.ok(await inSight(':focus'), await tab.text(':focus'));
        }
      }
      await tab.page.keyboard.up('Shift');
      const row = await tab.text(':focus');
      await tab.page.focus('#message button');
      await tab.page.keyboard.press('Escape');
      assert.deepEqual([await tab.texts('#message p'), await tab.text(':focus')], [[], row]);

      await tab.page.$eval('#overview figure', (chart) =>
        scrollBy(0, chart.getBoundingClientRect().top + 400),
      );
      assert.ok(await inSight('#overview .legend li'));
      assert.ok(await inSight('#overview .key svg'));
    });

    test('the baseline outlives a download and an html report, and names do not pile up', async () => {
      await showOnly('results.json');
      const shown = await tab.reportAfter(() => tab.page.select('#baseline', 'chromium'));
      fs.writeFileSync(at('saved.json'), (await tab.downloaded('json')).text);
      assert.equal(reportOf('saved.json'), shown);

      await showOnly('chromium.html');
      assert.equal(await tab.text('#report'), shown);
      await open('results.json', 'other/results.json');
      assert.deepEqual(await tab.sources(), ['chromium.html', 'results.json', 'results 2.json']);
      const columns = await tab.texts('#table thead th');
      fs.writeFileSync(at('saved.json'), (await tab.downloaded('json')).text);

      await showOnly('saved.json', 'verdicts.json');
      assert.deepEqual((await tab.texts('#table thead th')).slice(0, -2), columns);
      assert.equal(await tab.text('#overview-title'), 'Ratio to chromium (chromium.html)');
    });

    test('a verdict opens to its own medians on one scale, and stays beside other results', async () => {
      await showOnly('verdicts.json');
      const verdicts = (await tab.texts('#table tbody td')).join().replace(/\s+/g, ' ');
      assert.match(verdicts, /^native,regressed[^,]*,200 ns,240 ns,\+20.0%.*unchanged/);
      await tab.page.click('tbody th button');
      const medians = (await tab.texts('.pairs div')).filter((pair) => pair.startsWith('median'));
      assert.deepEqual(
        medians.map((pair) => /\d.*/.exec(pair)[0]),
        ['200 ns', '240 ns'],
      );
      const [before, now] = await tab.page.$$eval('.detail [stroke-dasharray] line', (lines) =>
        lines.map((line) => line.getBoundingClientRect().x),
      );
      assert.ok(now - before > 30, `the medians are at ${before} and ${now} px`);

      await open('results.json');
      assert.equal((await tab.texts('#verdicts-0 tbody td')).join().replace(/\s+/g, ' '), verdicts);
      assert.deepEqual((await tab.texts('#table .strong')).slice(0, 2), ['200 ns', '240 ns']);
      await tab.page.type('#filter', 'changed');
      assert.deepEqual(await tab.texts('#verdicts-0 tbody th'), ['slower']);
    });

    test('an opened file shows builds and sizes as its html report does, and beside others', async () => {
      const sections = () => tab.texts('.jumps, section[id]');
      await visit(`${fileUrl(at('builds.html'))}#sweeps`);
      await tab.settled();
      await tab.until(() => scrollY > 0);
      assert.ok(await inSight('#sweeps-title'));
      const inReport = await sections();

      await showOnly('builds.json');
      assert.deepEqual(await sections(), inReport);
      assert.match(await tab.text('#results .heading'), /2 benchmarks in 12 columns/);
      assert.ok((await tab.texts('.jumps a')).includes('Sizes'));
      await open('results.json');
      assert.equal((await tab.texts('#trade-offs svg')).length, TARGETS.length);
      assert.match(await tab.text('#sizes table'), /90\.0 kB.*beaten by lean, fast/s);
    });

    test('a file says that it is being read, and a report that was cut short says that', async () => {
      await showOnly('builds.json');
      const choose = (input) => {
        const { files, items } = new DataTransfer();
        items.add(new File(['['], 'large.json'));
        input.files = files;
        input.dispatchEvent(new Event('change'));
        return document.getElementById('opening').textContent.trim();
      };
      assert.equal(await tab.page.$eval('#open', choose), 'Opening large.json…');

      const whole = fs.readFileSync(at('builds.html'), 'utf8');
      for (const length of [whole.indexOf('<style>') + 99, whole.length / 2, whole.length - 99]) {
        fs.writeFileSync(at('cut.html'), whole.slice(0, length));
        await tab.page.goto(`${fileUrl(at('cut.html'))}?${length}`);
        assert.equal(await tab.settled(), 'error');
        assert.match(await tab.text('#message'), /cut short; get a new copy/);
      }
    });
  });
}
