import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { linkedFile } from '../../portable/script/index.js';
import { openBundle } from '../files.js';
import { pageDocument } from './document.js';
import { pageSources } from './scripts.js';

/**
 * The page that runs by itself, from the bundle's manifest and its modules.
 * @param {string} bundle
 */
export async function writeIndex(bundle) {
  const { manifest } = await openBundle(bundle);
  const stems = ['wasm/core', ...manifest.suites.flatMap(({ wasm }) => Object.values(wasm ?? {}))];
  const names = [
    ...stems.flatMap((stem) => [`${stem}.js`, `${stem}.wasm`]),
    ...manifest.suites.flatMap(({ name, script }) =>
      script ? `wasm/${linkedFile(name, 'browser')}` : [],
    ),
    ...(manifest.data?.files ?? []).map(({ file }) => file),
  ];
  const files = new Map();
  for (const name of names) files.set(name, await readFile(path.join(bundle, name)));
  await writeFile(
    path.join(bundle, 'index.html'),
    await pageDocument('twintick', { manifest }, files),
  );
}

/**
 * The tab that the lock-step driver opens.
 * @param {string} bundle
 */
export async function writeAgentPage(bundle) {
  const [script] = await pageSources('agent/driven-tab.js');
  await writeFile(
    path.join(bundle, 'wasm', 'agent.html'),
    '<!doctype html><meta charset="utf-8"><title>twintick</title><link rel="icon" href="data:,">' +
      `<script>${script}</script>\n`,
  );
}
