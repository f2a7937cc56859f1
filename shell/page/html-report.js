import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { coreDirectory } from '../products/products.js';
import { log } from '../terminal/text.js';
import { isPage, pageDocument } from './document.js';

const TITLE = 'twintick report';

/** @param {Buffer} bytes */
export const isHtmlReport = (bytes) => isPage(bytes) && bytes.includes(`<title>${TITLE}</title>`);

/**
 * The page, with results inside in place of suites.
 * @param {import('../../portable/core.js').Reports} reports
 * @param {import('../../portable/types.js').ReportOptions} options
 */
export async function htmlReport(reports, options) {
  const results = reports.render({ ...options, format: 'json' }).text;
  const core = await coreDirectory({ log });
  /** @type {Map<string, string | Uint8Array>} */
  const files = new Map([['results.json', results]]);
  for (const name of ['core.js', 'core.wasm']) {
    files.set(`wasm/${name}`, await readFile(path.join(core, name)));
  }
  const report = { ...options, format: 'table', terminal: undefined };
  return (await pageDocument(TITLE, { report }, files)).join('');
}

/** @param {string} view as portable/size-view.js describes it */
export async function sizeReport(view) {
  const kind = { script: 'size/main.js', style: 'style/size.css' };
  return (await pageDocument('twintick size', {}, new Map([['sizes.json', view]]), kind)).join('');
}

/** @param {string} view as portable/history-view.js describes it */
export async function historyReport(view) {
  const kind = { script: 'history/main.js', style: 'style/history.css' };
  const files = new Map([['history.json', view]]);
  return (await pageDocument('twintick history', {}, files, kind)).join('');
}
