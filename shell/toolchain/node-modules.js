// Installs a checkout's npm dependencies unless they are there. It runs before the npm scripts, so it
// can import no package.

import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import './supported.js';

const root = fileURLToPath(new URL('../..', import.meta.url));
const modules = path.join(root, 'node_modules');

/**
 * @param {string} file
 * @returns {Record<string, {version: string, optional?: boolean}>}
 */
function lockedPackages(file) {
  return fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')).packages : {};
}

/** npm writes node_modules/.package-lock.json last, so an interrupted install has none. */
function isCurrent() {
  const present = lockedPackages(path.join(modules, '.package-lock.json'));
  return Object.entries(lockedPackages(path.join(root, 'package-lock.json'))).every(
    ([name, { version, optional }]) => !name || optional || present[name]?.version === version,
  );
}

/**
 * Installs aside and renames, so that a concurrent run never sees half of it.
 * @param {string} staging
 */
function install(staging) {
  for (const file of ['package.json', 'package-lock.json']) {
    fs.copyFileSync(path.join(root, file), path.join(staging, file));
  }
  const args = [
    'ci',
    '--prefix',
    staging,
    '--include=dev',
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
  ];
  if (
    spawnSync('npm', [...args, '--prefer-offline', '--loglevel=error'], { stdio: ['ignore', 2, 2] })
      .status !== 0
  )
    return;
  if (isCurrent()) return;
  try {
    if (fs.existsSync(modules)) fs.renameSync(modules, path.join(staging, 'replaced'));
    fs.renameSync(path.join(staging, 'node_modules'), modules);
  } catch (error) {
    if (!isCurrent()) throw error;
  }
}

if (!isCurrent()) {
  console.error('Installing npm packages');
  const trees = path.join(root, 'build-trees');
  fs.mkdirSync(trees, { recursive: true });
  const staging = fs.mkdtempSync(path.join(trees, 'npm-'));
  try {
    install(staging);
  } finally {
    fs.rmSync(staging, { recursive: true, force: true });
  }
  if (!isCurrent()) {
    console.error(
      'npm packages: the install failed; mend what npm reports above and run this again',
    );
    process.exit(2);
  }
}
