// Times the page as a visitor meets it, from file://.

import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { browserAdvice, findBrowser } from '../../shell/targets/find-browser.js';
import { browserStarter } from '../../shell/targets/start-browser.js';
import { UserError } from '../../portable/errors.js';
import { inCheckout, scratch, timed, twintick } from '../command.js';
import { settled } from './settled.js';

/** @import {Browser, Page} from 'puppeteer-core' */

const PATIENCE = { polling: 500, timeout: 600_000 };
const CANCELS = 5;

/**
 * @param {Browser} browser
 * @param {string} bundle
 * @param {string} query
 */
async function open(browser, bundle, query) {
  const page = await browser.newPage();
  await page.goto(pathToFileURL(path.join(bundle, 'index.html')).href + query);
  return page;
}

/**
 * From the start of loading to the end of the run.
 * @param {Page} page
 */
async function secondsToEnd(page) {
  const state = await settled(page, PATIENCE);
  if (state !== 'done') throw new UserError(`the page's run ended in the state ${state}`);
  return (await page.evaluate(() => performance.now())) / 1000;
}

/**
 * From the click until the page says `cancelled`.
 * @param {Page} page
 */
async function secondsToCancel(page) {
  const stuck = () => document.querySelector('.progress code')?.textContent === 'endless';
  await page.waitForFunction(stuck, PATIENCE);
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 1000)));
  const began = performance.now();
  await page.click('#cancel');
  await page.waitForSelector('body[data-state=cancelled]');
  return (performance.now() - began) / 1000;
}

/**
 * @param {string} dist the built-in bundle
 * @returns {AsyncIterable<import('./main.js').Figure>}
 */
export async function* pageFigures(dist) {
  const hazards = path.join(scratch, 'hazards');
  timed(twintick('build', inCheckout('tests/page/hazards.cpp'), '-o', hazards));
  for (const [kind, target] of /** @type {const} */ ([
    ['chromium', '60 s'],
    ['firefox', '180 s'],
  ])) {
    const program = findBrowser(kind);
    if (!program) throw new UserError(browserAdvice(kind));
    const browser = await browserStarter(kind, program)();
    try {
      const run = await secondsToEnd(await open(browser, dist, '?run=1'));
      yield [`the page's default run in ${kind}`, `${run.toFixed(1)} s`, target];
      let slowest = 0;
      for (let done = 0; done < CANCELS; done++) {
        const page = await open(browser, hazards, '?run=1&filter=first|endless');
        slowest = Math.max(slowest, await secondsToCancel(page));
        await page.close();
      }
      const what = `Cancel in an endless loop in ${kind}, the slowest of ${CANCELS}`;
      yield [what, `${slowest.toFixed(2)} s`, '1 s'];
    } finally {
      await browser.close();
    }
  }
}
