import { execFileSync } from 'node:child_process';
import { scratch, writeFiles } from './scratch.js';

const SETTINGS = [
  'user.name=Test',
  'user.email=test@example.invalid',
  'commit.gpgsign=false',
  'protocol.file.allow=always',
].flatMap((setting) => ['-c', setting]);

/**
 * A new git repository, or a clone with these arguments. `commit(files)` writes the files, commits
 * all, and gives the hash.
 */
export function repository(folder = scratch(), clone = []) {
  const git = (...args) =>
    execFileSync('git', [...SETTINGS, ...args], {
      cwd: folder,
      encoding: 'utf8',
      stdio: 'pipe',
    }).trim();
  git(...(clone.length ? ['clone', ...clone, '.'] : ['init', '--initial-branch=main']));
  const commit = (files, message = 'Change') => {
    writeFiles(folder, files);
    git('add', '--all');
    git('commit', '--allow-empty', '--message', message);
    return git('rev-parse', 'HEAD');
  };
  return { folder, git, commit };
}
