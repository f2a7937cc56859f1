// Clones that lack something: commits, files' contents, or what Git LFS keeps.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import which from 'which';
import { treeStateOf } from '../../shell/builders/provenance.js';
import { commitsBetween, resolveRevision } from '../../shell/git/history.js';
import { skipFor } from '../support/missing.js';
import { repository } from '../support/repository.js';
import { scratch, writeFiles } from '../support/scratch.js';
import { folderAt, read, untouched, withVariables } from './revisions.js';

const cloneOf = ({ folder }, ...options) => repository(scratch(), [...options, `file://${folder}`]);

test("a submodule's commit beyond the fetched depth is fetched into the cache", async () => {
  const [library, origin] = [repository(), repository()];
  library.commit({ 'sub.h': 'old' });
  origin.git('submodule', 'add', `file://${library.folder}`, 'vendor');
  origin.commit({});
  for (const text of ['between', 'newer', 'new']) library.commit({ 'sub.h': text });
  origin.git('submodule', 'update', '--remote');
  origin.commit({});
  // As actions/checkout does.
  const { folder, git } = cloneOf(origin, '--depth=2');
  git('submodule', 'update', '--init', '--depth=2');
  await withVariables({ GIT_ALLOW_PROTOCOL: 'none' }, () =>
    assert.rejects(folderAt('HEAD^', folder), /vendor: cannot read commit \w+; fetch it there/),
  );
  assert.equal(read(await folderAt('HEAD^', folder), 'vendor/sub.h'), 'old');
});

test("a partial clone fetches a revision's files at once, and into the cache", async () => {
  const origin = repository();
  origin.git('config', 'uploadpack.allowFilter', 'true');
  const names = ['a', 'b', 'c', 'd', 'deep/e'];
  for (const age of ['old', 'new'])
    origin.commit(Object.fromEntries(names.map((name) => [name, `${age} ${name}`])));
  const { folder } = cloneOf(origin, '--filter=blob:none', '--sparse');
  const GIT_TRACE = path.join(scratch(), 'trace');
  const copy = await withVariables({ GIT_TRACE }, () => folderAt('HEAD^', folder));
  for (const name of names) assert.equal(read(copy, name), `old ${name}`);
  assert.equal(read(GIT_TRACE).match(/built-in: git fetch /g).length, 1);

  const later = origin.commit({});
  await untouched(folder, () => assert.rejects(resolveRevision(later, folder), /unknown revision/));
});

test('ends without a line between them get the remedy that fits', async () => {
  const origin = repository();
  origin.commit({});
  origin.git('tag', 'v1');
  origin.commit({});
  origin.commit({});
  origin.git('switch', '--create', 'topic', 'v1');
  origin.commit({}, 'Aside');
  origin.git('switch', 'main');
  const shallow = cloneOf(origin, '--depth=1');
  shallow.git('fetch', '--depth=1', 'origin', 'tag', 'v1');
  const between = async ({ folder }, good, bad) =>
    commitsBetween(await resolveRevision(good, folder), await resolveRevision(bad, folder));
  await assert.rejects(between(origin, 'main', 'v1'), /not an ancestor.*; swap them$/);
  await assert.rejects(between(origin, 'topic', 'main'), /'main'; start from their merge base$/);
  await assert.rejects(between(shallow, 'v1', 'main'), /shallow clone;.*git fetch --unshallow$/);
  shallow.git('fetch', '--unshallow');
  assert.equal((await between(shallow, 'v1', 'main')).length, 3);
});

const skip = skipFor(!which.sync('git-lfs', { nothrow: true }) && 'git-lfs is missing');

test(
  'a revision has the contents of the LFS files that the working tree has',
  { skip },
  async () => {
    const origin = repository();
    origin.git('lfs', 'install', '--local');
    origin.git('lfs', 'track', '*.bin');
    const files = (age) => ({ 'a.bin': `${age} a`, 'b.bin': `${age} b` });
    origin.commit({ ...files('old'), 'gone.bin': 'gone', 'same.bin': 'same' });
    origin.git('rm', 'gone.bin');
    origin.commit(files('new'));
    const { folder, git } = await withVariables({ GIT_LFS_SKIP_SMUDGE: '1' }, () =>
      cloneOf(origin),
    );
    git('lfs', 'install', '--local', '--skip-smudge');
    const old = async () => {
      const copy = await folderAt('HEAD^', folder);
      const texts = ['a', 'b', 'gone', 'same'].map((name) => read(copy, `${name}.bin`));
      return texts.map((text) => text.replace(/^version https:[^]*/, 'pointer')).join();
    };
    assert.equal(await old(), 'pointer,pointer,pointer,pointer');
    git('config', 'lfs.fetchexclude', 'b.bin');
    git('lfs', 'pull', '--include=a.bin,same.bin');
    // What the user has needs no download.
    fs.rmSync(
      path.join(
        origin.folder,
        '.git/lfs/objects',
        git('lfs', 'ls-files', '--include=same.bin').slice(0, 2),
      ),
      { recursive: true },
    );
    assert.equal(await old(), 'old a,pointer,pointer,same');
    git('lfs', 'pull', '--exclude=');
    assert.equal(await old(), 'old a,old b,gone,same');

    writeFiles(folder, { 'a.bin': 'own a' });
    assert.equal((await untouched(folder, () => treeStateOf(folder, assert.fail))).changed, true);
  },
);
