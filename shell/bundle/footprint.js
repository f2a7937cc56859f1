// What a bundle tells of each program beside its benchmarks.

import { readdirSync, readFileSync, statSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { join } from 'shlex';
import { digest, digestFile } from '../cache/digest.js';
import { cachePath, fillOnce } from '../cache/entries.js';
import { packageRoot } from '../toolchain/toolchain.js';
import { linkOf } from '../trees/link.js';
import { measureCode } from './code-size.js';

/** @import {Log} from '../cache/entries.js' */
/** @import {Program} from '../trees/program.js' */

/**
 * @param {string} program its folder
 * @param {Log} log
 */
async function figuresOf(program, log) {
  const key = digest(program, digestFile(path.join(packageRoot, 'shell/bundle/code-size.js')));
  const place = await fillOnce(cachePath('sizes', key), log, async (folder) => {
    await writeFile(path.join(folder, 'sizes.json'), JSON.stringify(await measureCode(program)));
  });
  const sizes = JSON.parse(readFileSync(path.join(place, 'sizes.json'), 'utf8'));
  return Object.entries(sizes).map(([name, value]) => ({ name, value }));
}

/**
 * @param {Program[]} programs
 * @param {boolean} sized whether the sizes are wanted too
 * @param {Log} log
 * @returns {Promise<Program[]>}
 */
export function withFootprints(programs, sized, log) {
  const describe = async (/** @type {Program} */ program) => {
    const { suite, variant, folder, failure } = program;
    if (failure || program.module) return program;
    const file = readdirSync(folder).find((name) => /^program$|\.wasm$/.test(name)) ?? '';
    const module = {
      suite,
      variant,
      bytes: statSync(path.join(folder, file)).size,
      link_flags: join(linkOf(program).flags.flat()),
      figures: sized ? await figuresOf(folder, log) : [],
    };
    return { ...program, module };
  };
  return Promise.all(programs.map(describe));
}
