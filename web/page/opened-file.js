// The results in a file that the reader opens: a results file, or an html report.

import { contentsOf, unpack } from './packed-files.js';

const HTML_START = /^\s*<(!doctype html|html|!--)/i;

/**
 * A document from DOMParser is inert: it runs no script and loads nothing.
 * @param {string} name
 * @param {string} text
 * @param {number} maxBytes
 */
async function resultsInReport(name, text, maxBytes) {
  const page = new DOMParser().parseFromString(text, 'text/html');
  try {
    const index = contentsOf(page).files.indexOf('results.json');
    if (index >= 0) return await unpack(page, index, maxBytes);
  } catch {
    throw new Error(`${name}: this report is damaged or cut short; get a new copy`);
  }
  throw new Error(`${name}: this page holds no results; open a results file or an HTML report`);
}

/**
 * Unpacks little more than `maxBytes`, which is enough for the core to refuse a report's results.
 * @param {File} file
 * @param {number} maxBytes
 * @returns {Promise<import('../../portable/types.js').ResultsFile>}
 */
export async function readOpenedFile(file, maxBytes) {
  const { name } = file;
  const buffer = await file.arrayBuffer().catch(() => {
    throw new Error(`${name}: cannot read it; open a results file, not a folder`);
  });
  const bytes = new Uint8Array(buffer);
  const decoder = new TextDecoder();
  const isReport = HTML_START.test(decoder.decode(bytes.subarray(0, 256)));
  const content = isReport ? await resultsInReport(name, decoder.decode(bytes), maxBytes) : bytes;
  return { name, content };
}
