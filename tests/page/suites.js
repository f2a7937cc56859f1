// The bundles that the page's tests use.

import path from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import assert from 'node:assert/strict';
import { builtInBundle } from '../../shell/builders/index.js';
import { scratch } from '../support/scratch.js';
import { twintick } from '../support/twintick.js';

export const MARKUP = '</script><!--<script><img src=x onerror=alert(1)>';
export const DATA = '</script><i>data</i>';
export const QUICK = ['--samples', '3', '--iterations', '100'];

/** The built-in suites, natively, in the plain variant and in those given. */
export const builtIn = (...more) =>
  builtInBundle({ variants: ['native', 'plain', ...more], log() {} });

/** Builds a source of this folder, with a data file whose name has to be escaped in a URL. */
export async function build(source) {
  const cwd = scratch({ 'in put#1.txt': DATA });
  const file = fileURLToPath(new URL(source, import.meta.url));
  const args = ['build', file, '--data', 'in put#1.txt', '-o', 'bundle'];
  const { status, stderr } = await twintick(args, { cwd });
  assert.equal(status, 0, stderr);
  return path.join(cwd, 'bundle');
}

export const fileUrl = (...parts) => pathToFileURL(path.join(...parts)).href;

/** The query that starts a page with these arguments. */
export const running = (...args) => `?${new URLSearchParams({ run: 1, args: args.join(' ') })}`;
