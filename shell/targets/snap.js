// A browser that is a snap has a /tmp of its own, and cannot read hidden folders of the user's.

import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const MAX_SCRIPT_BYTES = 65536;

/**
 * @param {string} program a link to snap itself, or a script like Ubuntu's that runs such a link
 * @returns {string | undefined} the snap's name
 */
function snapOf(program) {
  if (path.basename(fs.realpathSync(program)) === 'snap') return path.basename(program);
  if (fs.statSync(program).size > MAX_SCRIPT_BYTES) return undefined;
  return /^\s*exec \S*\/snap\/bin\/([\w-]+)/m.exec(fs.readFileSync(program, 'utf8'))?.[1];
}

/**
 * A new folder that both the snap and this process can see, and that goes when this process ends.
 * @param {string} program
 * @returns {string | undefined} nothing if the program is no snap
 */
export function profileForSnap(program) {
  const snap = snapOf(program);
  if (!snap) return undefined;
  const shared = path.join(os.homedir(), 'snap', snap, 'common');
  fs.mkdirSync(shared, { recursive: true });
  const profile = fs.mkdtempSync(path.join(shared, 'twintick-'));
  process.on('exit', () => fs.rmSync(profile, { recursive: true, force: true, maxRetries: 3 }));
  return profile;
}
