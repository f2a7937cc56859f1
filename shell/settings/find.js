import { existsSync, readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { log } from '../terminal/text.js';

const NAME = 'twintick.toml';

/** @param {string} folder */
function settingsIn(folder) {
  if (existsSync(path.join(folder, NAME))) return NAME;
  try {
    return readdirSync(folder).find((name) => name.toLowerCase() === NAME);
  } catch {
    return undefined;
  }
}

/**
 * Settings choose compilers and their flags, so they must not come from a stranger.
 * @param {string} folder
 */
function isTrusted(folder) {
  const { mode, uid } = statSync(folder);
  return !(mode & 0o002) && [0, statSync('.').uid, process.getuid?.()].includes(uid);
}

/** The nearest twintick.toml, in any case, from the working folder up to its repository's top. */
export function findSettings() {
  for (let folder = '.'; ; folder = path.join(folder, '..')) {
    if (folder !== '.' && !isTrusted(folder)) return undefined;
    const name = settingsIn(folder);
    if (name && folder !== '.') log(`Settings from ${path.join(folder, name)}`);
    if (name) return path.join(folder, name);
    if (existsSync(path.join(folder, '.git')) || path.resolve(folder) === path.sep)
      return undefined;
  }
}
