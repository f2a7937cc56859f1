// Gives each side the user's flags that its compiler knows.

import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { UserError } from '../../portable/errors.js';
import { digest } from '../cache/digest.js';
import { cachePath, fillOnce } from '../cache/entries.js';
import { isForeign, sortFlags, spelledFor } from './flags.js';
import { run, ToolError } from './run.js';

/** @import {Log} from '../cache/entries.js' */
/** @import {Flag, Side} from './flags.js' */
/** @import {Toolchain} from './toolchain.js' */

/** The families in which compilers have flags of their own. */
const DOUBTFUL = /^-([mf].|W(?!l,|all$|extra$|error$)|-param|Xclang|O[zg]|g[a-z])/;
/** Clang only warns about GCC's flags that it does not implement. */
const STRICT = ['-Werror=ignored-optimization-argument', '-Werror=unknown-warning-option'];

/**
 * @param {Toolchain} toolchain
 * @param {Flag[]} flags
 * @param {Log} log
 */
async function accepts({ id, variant, compiler, flags: own, env }, flags, log) {
  const side = variant === 'native' ? 'native' : 'wasm';
  const words = [...(side === 'wasm' ? STRICT : []), ...own, ...spelledFor(side, flags).flat()];
  const folder = await fillOnce(cachePath('flags', digest(id, words)), log, async (place) => {
    const source = path.join(place, 'empty.cpp');
    await writeFile(source, '');
    try {
      await run('', [...compiler, ...words, '-fsyntax-only', source], { env });
      await writeFile(path.join(place, 'accepted'), '');
    } catch (error) {
      if (!(error instanceof ToolError) || error.signal) throw error;
    }
  });
  return existsSync(path.join(folder, 'accepted'));
}

/**
 * @param {Toolchain} toolchain
 * @param {Flag[]} flags
 * @param {Log} log
 */
export async function refusedBy(toolchain, flags, log) {
  if (!flags.length || (await accepts(toolchain, flags, log))) return [];
  /** @type {Flag[]} */
  const taken = [];
  for (const flag of flags) {
    // With those before it, on which it may depend.
    if (await accepts(toolchain, [...taken, flag], log)) taken.push(flag);
  }
  return flags.filter((flag) => !taken.includes(flag));
}

/**
 * The flags that this compiler refuses and the other takes. One that neither takes is a mistake,
 * which stays for the compiler to name.
 * @param {Flag[]} flags
 * @param {Toolchain} toolchain
 * @param {() => Promise<Toolchain | undefined>} otherToolchain
 * @param {Log} log
 */
async function refusedHereAlone(flags, toolchain, otherToolchain, log) {
  const refusedHere = await refusedBy(toolchain, flags, log);
  if (!refusedHere.length) return [];
  const other = await otherToolchain().catch((error) =>
    error instanceof UserError ? undefined : Promise.reject(error),
  );
  const refused = [];
  for (const flag of refusedHere) {
    if (other && (await accepts(other, [flag], log))) refused.push(flag);
  }
  return refused;
}

/**
 * @param {{both: Flag[]} & Record<Side, Flag[]>} given after `--`, and for each side alone
 * @param {Toolchain} toolchain
 * @param {() => Promise<Toolchain | undefined>} otherToolchain of the other side, if there is one
 * @param {Log} log is told what is left out
 */
export async function routeFlags(given, toolchain, otherToolchain, log) {
  /** @type {[Side, Side]} */
  const [here, there] = toolchain.variant === 'native' ? ['native', 'wasm'] : ['wasm', 'native'];
  const isKnown = (/** @type {Flag} */ flag) => isForeign(flag, here) || isForeign(flag, there);
  const doubtful = given.both.filter((flag) => !isKnown(flag) && DOUBTFUL.test(flag[0]));
  const refused = await refusedHereAlone(doubtful, toolchain, otherToolchain, log);
  const dropped = given.both.filter((flag) => isForeign(flag, here) || refused.includes(flag));
  if (dropped.length) {
    log(`Left out of the ${here} build, being ${there} only: ${dropped.flat().join(' ')}`);
  }
  const kept = given.both.filter((flag) => !dropped.includes(flag));
  return sortFlags(spelledFor(here, [...kept, ...given[here]], toolchain.tools.bare));
}
