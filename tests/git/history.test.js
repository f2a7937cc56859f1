// What git tells a project's build, and what that build can do through it.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { CMakeCopy } from '../../shell/builders/cmake/copy.js';
import { treeStateOf } from '../../shell/builders/provenance.js';
import { resolveRevision } from '../../shell/git/history.js';
import { packageRoot } from '../../shell/toolchain/toolchain.js';
import { repository } from '../support/repository.js';
import { scratch, writeFiles } from '../support/scratch.js';
import { folderAt, read, untouched, withVariables } from './revisions.js';

/** Runs a script where, and with the variables with which, the project would be configured. */
function build(project, script) {
  const copy = new CMakeCopy(project, 'key', packageRoot);
  const run = async () => {
    const env = { ...process.env, ...copy.gitSettings };
    const options = { cwd: copy.source, env, encoding: 'utf8', stdio: 'pipe' };
    return execFileSync('sh', ['-ec', script], options).trim();
  };
  return copy.whileBuilding(false, () => copy.updateFor(() => {}, run));
}

function tagged(folder) {
  const made = repository(folder);
  for (const version of ['v1', 'v2']) {
    made.commit({ file: version, 'part/file': version });
    made.git('tag', '--annotate', '--message=Release', version);
  }
  return made;
}

const MEDDLE = `echo changed > file
  git -c user.name=Build -c user.email=build@example.invalid commit -q --all --message=More
  git tag built; git tag -d v1; git config build.ran true; git branch -f other
  git reset -q --hard HEAD~1; git gc -q --prune=now`;

test('each working tree and revision has its own history, through which nothing can be changed', async () => {
  const top = scratch({ 'main/file': '', 'super/file': '' });
  const { folder, git } = tagged(path.join(top, 'main'));
  git('worktree', 'add', '../linked', 'v1');
  git('clone', '--bare', '.', '../bare.git');
  git('-C', '../bare.git', 'worktree', 'add', 'inside', 'v1');
  const outer = repository(path.join(top, 'super'));
  outer.git('submodule', 'add', folder, 'vendor');
  outer.commit({});
  for (const [project, version] of [
    [folder, 'v2'],
    [await folderAt('v1', folder), 'v1'],
    [`${top}/linked`, 'v1'],
    [await folderAt('v2', `${top}/linked`), 'v2'],
    [`${top}/bare.git/inside`, 'v1'],
    [`${top}/super/vendor`, 'v2'],
  ]) {
    assert.equal(await build(project, 'git describe --dirty'), version, project);
    assert.equal(await build(`${project}/part`, 'git describe'), version, project);
    await untouched(top, () => untouched(project, () => build(project, MEDDLE)));
  }
  for (const project of [outer.folder, await folderAt('HEAD', outer.folder)]) {
    const script = `git submodule -q update --init; cd vendor; git describe; (${MEDDLE}) >/dev/null`;
    assert.equal(await untouched(top, () => build(project, script)), 'v2');
  }
});

test('a revision knows a tag that came after its first checkout', async () => {
  const { folder, git, commit } = tagged();
  commit({});
  const first = await folderAt('main', folder);
  assert.match(git('-C', first, 'describe'), /^v2-1-g/);
  git('tag', '--annotate', '--message=Release', 'v3');
  const second = await folderAt('main', folder);
  assert.equal(git('-C', second, 'describe'), 'v3');
  commit({});
  assert.equal(await folderAt('v3', folder), second);
});

test("neither a hook's variables nor a cache in the repository lead a build there", async () => {
  const { folder } = tagged();
  const hook = { GIT_DIR: `${folder}/.git`, GIT_INDEX_FILE: `${folder}/.git/index` };
  await untouched(folder, () => withVariables(hook, () => build(folder, MEDDLE)));
  await withVariables({ TWINTICK_CACHE: `${folder}/cache` }, () =>
    assert.rejects(build(scratch(), 'git tag built'), /not a git repository/),
  );
});

test("a revision has the repository's neighbours as they are today", async () => {
  const top = scratch({ 'shared/k.h': 'one', 'library/file': '' });
  const { folder } = tagged(path.join(top, 'library'));
  fs.symlinkSync(folder, path.join(top, 'alias'));
  const first = await folderAt('v1', folder);
  const written = fs.statSync(path.join(first, 'file')).ctimeMs;
  writeFiles(top, { 'shared/k.h': 'two', 'later.h': 'new' });
  const copy = await folderAt('v1', folder);
  const names = ['../shared/k.h', '../later.h', '../library/file', '../alias/file'];
  assert.deepEqual(
    names.map((name) => read(copy, name)),
    ['two', 'new', 'v1', 'v1'],
  );
  assert.equal(await build(copy, `cat ${names.join(' ')}`), 'twonewv1v1');
  assert.equal(fs.statSync(path.join(copy, 'file')).ctimeMs, written);
});

test('if git refuses a repository, its reason and remedy are shown', async () => {
  const notes = [];
  const stateOf = (folder) => treeStateOf(folder, (line) => notes.push(line));
  for (const folder of [scratch(), repository().folder])
    assert.equal(await stateOf(folder), undefined);
  assert.deepEqual(notes, []);

  const { folder } = tagged();
  // Only root could give the folder away. A CI machine's own settings may trust every folder.
  const foreign = {
    GIT_TEST_ASSUME_DIFFERENT_OWNER: '1',
    GIT_CONFIG_GLOBAL: '/dev/null',
    GIT_CONFIG_NOSYSTEM: '1',
  };
  await withVariables(foreign, async () => {
    assert.equal(await stateOf(folder), undefined);
    assert.match(notes.join('\n'), /results will name no commit[^]*--add safe\.directory/);
    await assert.rejects(
      resolveRevision('v1', folder),
      /cannot open its repository[^]*safe\.directory/,
    );
  });
});
