// Real browsers, and tabs that keep watch over what a page must never do.

import assert from 'node:assert/strict';
import { browserAdvice, findBrowser } from '../../shell/targets/find-browser.js';
import { browserStarter } from '../../shell/targets/start-browser.js';
import { settled } from '../../tools/speed/settled.js';
import { skipFor } from '../support/missing.js';

export const BROWSERS = ['chromium', 'firefox'];

/** For a test's `skip` option. */
export const whyNo = (kind) => skipFor(!findBrowser(kind) && browserAdvice(kind));

export const startBrowser = (kind) => browserStarter(kind, findBrowser(kind))();

export class Tab {
  faults = [];

  static async open(browser, url, viewport = { width: 1200, height: 900 }) {
    const tab = new Tab();
    const page = (tab.page = await browser.newPage());
    page.setDefaultTimeout(120_000);
    page.on('pageerror', (error) => tab.faults.push(error.message));
    page.on('console', (entry) => entry.type() === 'error' && tab.faults.push(entry.text()));
    await page.setViewport(viewport);
    await page.goto(url);
    return tab;
  }

  until(condition, ...args) {
    return this.page.waitForFunction(condition, { polling: 50 }, ...args);
  }

  /** Waits for the end of a run, or for opened results, and gives the state. */
  settled() {
    return settled(this.page, { polling: 50 });
  }

  /** Waits for the list of benchmarks, which pushes all below it from under a click. */
  listed() {
    return this.until(() => document.querySelector('.picker'));
  }

  text(selector) {
    return this.page.$eval(selector, (element) => element.textContent);
  }

  texts(selector) {
    return this.page.$$eval(selector, (all) => all.map(({ textContent }) => textContent.trim()));
  }

  /** Does `action`, and gives the report once that has changed. */
  async reportAfter(action) {
    const before = await this.text('#report');
    await action();
    await this.until((old) => document.getElementById('report').textContent !== old, before);
    return this.text('#report');
  }

  async openFiles(...files) {
    await (await this.page.$('#open')).uploadFile(...files);
  }

  /** Presses a Download button, and keeps what the page hands to the browser to save. */
  downloaded(format) {
    return this.page.evaluate(async (selector) => {
      const blobs = new Map();
      const create = URL.createObjectURL;
      URL.createObjectURL = (blob) => {
        const url = create(blob);
        blobs.set(url, blob);
        return url;
      };
      const link = await new Promise((resolve) => {
        HTMLAnchorElement.prototype.click = function () {
          resolve(this);
        };
        document.querySelector(selector).click();
      });
      return { name: link.download, text: await blobs.get(link.href).text() };
    }, `#download-${format}`);
  }

  /** The names on the chips of files and runs; one that is put aside is in brackets. */
  sources() {
    return this.page.$$eval('.sources button', (all) =>
      all.map(({ title }) => title.replace(/^Remove /, '').replace(/^Bring back (.*)/, '[$1]')),
    );
  }

  /** Gives the page a new width, and waits until it has been drawn for that. */
  async resize(width) {
    await this.page.setViewport({ width, height: 800 });
    await this.until((wanted) => {
      const main = document.querySelector('main');
      const drawnFor = main.style.getPropertyValue('--width');
      return innerWidth === wanted && drawnFor === `${main.clientWidth}px`;
    }, width);
  }

  /** Fails after a console error or any request beyond the page itself. */
  async close() {
    const requests = await this.page.evaluate(() =>
      performance.getEntriesByType('resource').map(({ name }) => name),
    );
    await this.page.close();
    assert.deepEqual(this.faults, []);
    assert.deepEqual(
      requests.filter((url) => !/^(blob|data):/.test(url)),
      [],
    );
  }
}
