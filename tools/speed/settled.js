/**
 * Waits for the end of a page's run, or for opened results.
 * @param {import('puppeteer-core').Page} page
 * @param {import('puppeteer-core').FrameWaitForFunctionOptions} patience
 * @returns {Promise<string | undefined>} the state that it ended in
 */
export async function settled(page, patience) {
  const ended = () => !['idle', 'running'].includes(document.body.dataset.state ?? 'idle');
  await page.waitForFunction(ended, patience);
  return page.evaluate(() => document.body.dataset.state);
}
