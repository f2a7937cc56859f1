// Takes what a project's own link has made out of its tree, together with its twin.

import fs from 'node:fs';
import { cp, mkdtemp, rm } from 'node:fs/promises';
import path from 'node:path';
import { digest, digestTree } from '../cache/digest.js';
import { cachePath, fillOnce } from '../cache/entries.js';
import { signatureOf, statusOf } from '../cache/input-states.js';
import { run } from '../toolchain/run.js';
import { LINK_MAP, twinLink } from './twin.js';

/** @import {Log} from '../cache/entries.js' */
/** @import {Toolchain} from '../toolchain/toolchain.js' */
/** @import {Program} from './program.js' */

/**
 * @typedef {object} Linked
 * @property {string} file what the link has made
 * @property {string} twin the same, in a folder of its own
 * @property {Record<string, string>} [sources] of the objects whose names do not tell them
 */

/** What a link writes for developers, and not for visitors. */
const STAYS_HOME = /\.(map|symbols|debug\.wasm|d\.ts|wat|dwp|dwo)$|^\./;
const SOURCES = '.sources.json';

/**
 * Links the twin of a file, unless that has not been linked again since.
 * @param {{toolchain: Toolchain, folder: string, cwd?: string}} tree
 * @param {string} file
 * @param {string[]} command of its link
 * @returns {Promise<Linked>}
 */
export async function linkTwin({ toolchain, folder, cwd = folder }, file, command) {
  const twin = path.join(folder, 'twintick-twins', digest(file), path.basename(file));
  const record = path.join(path.dirname(twin), '.state');
  const state = digest(command, signatureOf(statusOf(file)));
  if (!fs.existsSync(record) || fs.readFileSync(record, 'utf8') !== state) {
    fs.rmSync(path.dirname(twin), { recursive: true, force: true });
    fs.mkdirSync(path.dirname(twin), { recursive: true });
    const words = twinLink(command, twin, toolchain.variant !== 'native');
    const failure = `${path.basename(file)}: does not link with names for ${toolchain.label}`;
    await run(failure, words, { cwd, env: toolchain.env });
    fs.writeFileSync(record, state);
  }
  return { file, twin };
}

/**
 * Keeps both under the digest of their files. The twin's folder tells which files belong to the link.
 * @param {{toolchain: Toolchain, folder: string}} tree
 * @param {Linked} linked
 * @param {Log} log
 * @returns {Promise<Program>}
 */
export async function keepShipped({ toolchain, folder }, { file, twin, sources = {} }, log) {
  const copy = await mkdtemp(path.join(folder, 'twintick-program-'));
  try {
    await cp(path.dirname(twin), path.join(copy, 'twin'), {
      recursive: true,
      filter: (each) => !each.endsWith('.state'),
    });
    for (const name of fs
      .readdirSync(path.dirname(twin))
      .filter((each) => !STAYS_HOME.test(each))) {
      const own = name === path.basename(twin) ? file : path.join(path.dirname(file), name);
      // The build may have moved it, or packed it into another.
      const present = fs.existsSync(own) ? own : path.join(path.dirname(twin), name);
      await cp(present, path.join(copy, 'ships', name), { dereference: true });
    }
    fs.writeFileSync(path.join(copy, SOURCES), JSON.stringify(sources));
    const kept = await fillOnce(cachePath('programs', digestTree(copy, ['.'])), log, (to) =>
      cp(copy, to, { recursive: true }),
    );
    return { suite: path.basename(file), variant: toolchain.variant, folder: kept };
  } finally {
    await rm(copy, { recursive: true });
  }
}

/**
 * @param {Program} program that `keepShipped` has given
 * @param {(source: string) => string} nameOf
 * @returns the files, the module first
 */
export function shippedIn({ folder, suite, variant }, nameOf) {
  const known = Object.entries(JSON.parse(fs.readFileSync(path.join(folder, SOURCES), 'utf8')));
  const sources = Object.fromEntries(known.map(([object, source]) => [object, nameOf(source)]));
  const rank = (/** @type {string} */ name) => Number(!name.endsWith('.wasm'));
  return fs
    .readdirSync(path.join(folder, 'ships'))
    .sort((a, b) => rank(a) - rank(b))
    .map((name) => ({
      name,
      file: path.join(folder, 'ships', name),
      strip: true,
      isScript: variant !== 'native' && name === suite && !name.endsWith('.html'),
      twin: path.join(folder, 'twin', name),
      map: path.join(folder, 'twin', LINK_MAP),
      sources,
    }));
}
