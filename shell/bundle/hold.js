// A run starts its programs afresh for every round, so it works from a copy of the bundle, which no
// later build can change.

import fs from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../../portable/errors.js';
import { listFiles } from '../cache/digest.js';
import { signatureOf, statusOf } from '../cache/input-states.js';
import { openBundle } from '../files.js';
import { log } from '../terminal/text.js';
import { isHalfDelivered } from './file-record.js';

const ATTEMPTS = 25;
const PAUSE_MS = 200;
const SCRIPTS_AND_LIBRARIES =
  /^(twintick\.json|package\.json|bench\.js|index\.html)$|\.(so|dylib)\b/;

/** @param {import('../files.js').Bundle} bundle */
function programsOf({ manifest }) {
  return manifest.suites.flatMap(({ native, layouts = [] }) =>
    native ? [native, ...layouts] : [],
  );
}

/**
 * The bundle's own files, since its folder may hold any number of others.
 * @param {import('../files.js').Bundle} bundle
 */
function filesOf(bundle) {
  const { folder, manifest } = bundle;
  const top = fs.readdirSync(folder).filter((name) => SCRIPTS_AND_LIBRARIES.test(name));
  const data = (manifest.data?.files ?? []).map(({ file }) => file);
  const inside = (/** @type {string} */ file) =>
    path.resolve(folder, file).startsWith(path.join(folder, path.sep));
  return [...top, ...programsOf(bundle), 'wasm', ...data]
    .filter(inside)
    .flatMap((entry) => listFiles(folder, entry));
}

/**
 * @param {string} folder
 * @param {string} copy
 * @returns {Promise<boolean>} whether the bundle was whole, and stayed as it was meanwhile
 */
async function copyWhole(folder, copy) {
  const look = async () => {
    const bundle = await openBundle(folder);
    const files = filesOf(bundle);
    const signatures = files.map((file) => signatureOf(statusOf(path.join(folder, file))));
    return { bundle, files, state: signatures.join() };
  };
  const { bundle, files, state } = await look();
  if (isHalfDelivered(folder)) return false;
  for (const file of files) {
    fs.mkdirSync(path.dirname(path.join(copy, file)), { recursive: true });
    fs.copyFileSync(path.join(folder, file), path.join(copy, file), fs.constants.COPYFILE_FICLONE);
    // An archive such as a zip file may have lost the execute bits.
    fs.chmodSync(path.join(copy, file), programsOf(bundle).includes(file) ? 0o700 : 0o600);
  }
  fs.mkdirSync(path.join(copy, path.join('/', bundle.manifest.data?.cwd ?? '')), {
    recursive: true,
  });
  return (await look()).state === state && !isHalfDelivered(folder);
}

/**
 * @param {string} folder a bundle
 * @param {string} parent gets the copy, until this process ends
 * @returns {Promise<import('../files.js').Bundle>}
 */
export async function holdBundle(folder, parent) {
  try {
    fs.mkdirSync(parent, { recursive: true });
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const copy = fs.mkdtempSync(path.join(parent, 'twintick-bundle-'));
      const remove = () => fs.rmSync(copy, { recursive: true, force: true });
      let whole = false;
      try {
        whole = await copyWhole(folder, copy);
      } finally {
        if (whole) process.once('exit', remove);
        else remove();
      }
      if (whole) return { ...(await openBundle(copy)), origin: folder };
      await sleep(PAUSE_MS);
    }
  } catch (error) {
    const { syscall, code } = /** @type {NodeJS.ErrnoException} */ (error);
    if (!syscall) throw error;
    // A bundle also runs where nothing can be written.
    log(`note: ${folder} could not be copied (${code}), so do not rebuild it during this run`);
    return openBundle(folder);
  }
  throw new UserError(`${folder}: a build has written only a part of it; build it again`);
}
