import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { pageScript } from './scripts.js';

/**
 * Writes a bundle's pages, from its manifest and its modules.
 * @param {string} bundle
 */
export async function writePage(bundle) {
  await writeFile(
    path.join(bundle, 'wasm', 'agent.html'),
    '<!doctype html><meta charset="utf-8"><title>twintick</title><link rel="icon" href="data:,">' +
      `<script>${await pageScript('agent/driven-tab.js')}</script>\n`,
  );
}
