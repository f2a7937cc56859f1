// The folder in the cache that has a project's copies. One twintick at a time has it, to its end.

import fs from 'node:fs';
import lockfile from 'proper-lockfile';
import { digest } from '../../cache/digest.js';
import { cachePath } from '../../cache/entries.js';

/** Long, so that keeping the claim does not disturb a measurement. */
const STALE_MS = 120_000;

/** @type {Map<string, string>} */
const claimed = new Map();

/**
 * A second twintick takes a second folder. To wait would be to wait for ever, if each of two
 * comparisons held one side.
 * @param {string} project its real path
 */
export function homeOf(project) {
  for (let number = 0; !claimed.has(project); number++) {
    const home = cachePath('projects', digest(project, number));
    fs.mkdirSync(home, { recursive: true });
    try {
      lockfile.lockSync(home, {
        lockfilePath: `${home}/claim`,
        stale: STALE_MS,
        onCompromised: () => claimed.delete(project),
      });
      claimed.set(project, home);
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'ELOCKED') throw error;
    }
  }
  return /** @type {string} */ (claimed.get(project));
}
