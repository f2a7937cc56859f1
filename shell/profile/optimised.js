// Gives a profiled bundle the optimising that its link has left out. Binaryen would lose most of a
// module's DWARF, but it carries a source map along. So it gets one whose lines are the offsets in
// the module as it was linked, and that module stays beside the optimised one.

import { cp, readFile, rename, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { readerAt, SECTION } from '../../portable/wasm-edits.js';
import { digest } from '../cache/digest.js';
import { cachePath, fillOnce } from '../cache/entries.js';
import { log } from '../terminal/text.js';
import { runBinaryen } from '../toolchain/binaryen.js';

/** @import {Bundle} from '../files.js' */

/** Those of Emscripten's link, but a function with one caller stays, for engines to tell apart. */
const PASSES = [
  '--zero-filled-memory',
  '--one-caller-inline-max-function-size=0',
  '--pass-arg=directize-initial-contents-immutable',
];

/** @param {string} stem of a module's files */
export const filesOf = (stem) => ({ linked: `${stem}.linked.wasm`, map: `${stem}.wasm.map` });

/**
 * @param {string} stem
 * @param {string} level such as -O3
 */
async function optimise(stem, level) {
  const [module, { linked, map }] = [`${stem}.wasm`, filesOf(stem)];
  const wasm = await readFile(module);
  // A project's own build may have stripped it.
  if (!wasm.includes('.debug_info')) return;
  await rename(module, linked);
  const end = readerAt(wasm, SECTION.data)?.at ?? wasm.length;
  // Each entry is one byte and one line on. Binaryen would take one at offset 0 for the end.
  const mappings = `CACA${',CACA'.repeat(end)}`;
  await writeFile(map, JSON.stringify({ version: 3, sources: ['linked'], names: [], mappings }));
  const passes = /^-O[01]$/.test(level) ? [] : [level.replace(/^-O(fast)?$/, '-O3'), ...PASSES];
  const maps = [`--input-source-map=${map}`, `--output-source-map=${map}`];
  await runBinaryen('wasm-opt', ['--strip-dwarf', ...passes, '-g', ...maps, linked, '-o', module]);
}

/**
 * @param {Bundle} bundle built for a profile
 * @param {Bundle | undefined} usual the same as `run` builds it, whose links tell how far to optimise
 * @returns {Promise<Bundle>}
 */
export async function optimisedBundle(bundle, usual) {
  if (!bundle.folder || !usual?.folder) return bundle;
  const manifest = structuredClone(bundle.manifest);
  const links = usual.manifest.suites.flatMap(({ modules = [] }) => modules);
  // A script brings its modules along, as they are.
  const compiled = manifest.suites.filter(({ script }) => !script);
  const work = compiled.flatMap(({ name, wasm = {}, modules = [] }) =>
    Object.entries(wasm).map(([variant, stem]) => {
      /** @type {(module: {suite?: string, variant?: string}) => boolean} */
      const isThis = (module) => module.suite === name && module.variant === variant;
      const level = /(?<=^| )-O\S*/.exec(links.find(isThis)?.link_flags ?? '')?.[0] ?? '-O3';
      const own = modules.find(isThis);
      if (own) own.link_flags = own.link_flags?.replace('-O1', level);
      return { stem, level };
    }),
  );
  const entry = cachePath('bundles', digest(bundle.folder, work, String(optimise), PASSES));
  const folder = await fillOnce(entry, log, async () => {
    const filter = (/** @type {string} */ file) => !file.endsWith('.ready');
    await cp(bundle.folder, entry, { recursive: true, dereference: true, filter });
    await Promise.all(work.map(({ stem, level }) => optimise(path.join(entry, stem), level)));
  });
  return { ...bundle, folder, manifest };
}
