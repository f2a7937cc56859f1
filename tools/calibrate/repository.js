// A git repository with a made-up history.

import fs from 'node:fs';
import path from 'node:path';
import { scratch, timed } from '../command.js';

/** Code that nothing calls. More of it moves the rest, as real changes do. @param {number} count */
export function otherFunctions(count) {
  const other = (/** @type {number} */ index) =>
    `std::uint32_t other${index}(std::uint32_t x) { return x / ${index + 3} + x; }`;
  return Array.from({ length: count }, (_, index) => other(index)).join('\n');
}

/**
 * @param {number} commits
 * @param {(commit: number) => Record<string, string>} filesOf those that a commit writes
 */
export function makeRepository(commits, filesOf) {
  const cwd = fs.mkdtempSync(path.join(scratch, 'history-'));
  const identity = ['-c', 'user.name=twintick', '-c', 'user.email=twintick@example.invalid'];
  const git = (/** @type {string[]} */ ...args) =>
    timed(['git', ...identity, ...args], { cwd }).stdout.trim();
  git('init');
  const hashes = Array.from({ length: commits }, (_, commit) => {
    for (const [name, text] of Object.entries(filesOf(commit)))
      fs.writeFileSync(path.join(cwd, name), text);
    git('add', '--all');
    git('commit', '--no-gpg-sign', '--message', `Change ${commit}`);
    return git('rev-parse', 'HEAD');
  });
  return { cwd, hashes };
}
