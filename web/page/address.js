// The page's address as a command line of bench.js.

import { suitesOf } from '../../portable/manifest.js';
import { UserError } from '../../portable/errors.js';
import { pageCore } from './core.js';

/** @import {Manifest} from '../../portable/manifest.js' */

const query = new URLSearchParams(location.search);

export const startsByItself = ['1', 'true', ''].includes(query.get('run') ?? '0');
export const asksForMainThread = query.get('thread') === 'main';

export function addressArguments() {
  const words = query.get('args')?.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
  const args = words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
  for (const name of ['filter', 'format']) {
    if (query.get(name)) args.push(`--${name}`, query.get(name) ?? '');
  }
  return args;
}

/**
 * @param {Manifest} manifest
 * @param {string[]} args
 */
export async function parseArguments(manifest, args) {
  const suites = suitesOf(manifest, 'wasm').map(({ name }) => name);
  const invocation = (await pageCore()).parse({ kind: 'wasm', name: 'bench.js', suites }, args);
  if (invocation.command === 'report') {
    throw new UserError('report: a page cannot read a file by its name; use Open results');
  }
  if (invocation.out || invocation.report_out) {
    throw new UserError('a page cannot write a file by its name; use Download after the run');
  }
  return invocation;
}
