import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { cmakeLayout } from '../../shell/builders/cmake/copy.js';
import { digestTree } from '../../shell/cache/digest.js';
import { FolderCopy, layOut } from '../../shell/cache/folder-copy.js';
import { packageRoot } from '../../shell/toolchain/toolchain.js';
import { scratch, writeFiles } from '../support/scratch.js';

const read = (...parts) => fs.readFileSync(path.join(...parts), 'utf8');

async function copying(root, layoutOf) {
  const [copy, record] = [scratch(), path.join(scratch(), 'record')];
  const update = async () => {
    const made = new FolderCopy(copy, record);
    const differences = made.check(layoutOf(root));
    await made.mend();
    return differences;
  };
  await update();
  return { copy, update };
}

function plainly(root) {
  const layout = new Map();
  layOut(layout, 'in', root, { link() {}, exception() {} });
  return layout;
}

async function builtCopyOf(root) {
  const { copy } = await copying(root, () => cmakeLayout(root, packageRoot, []).layout);
  return path.join(copy, 'source', root);
}

test('a copy tells what has changed on either side, and writes only that again', async () => {
  const root = scratch({ edited: 'one', gone: '', same: '', altered: 'one', 'removed/a': 'a' });
  const { copy, update } = await copying(root, plainly);
  const before = fs.statSync(path.join(copy, 'in/same')).ctimeMs;
  // At once, and of the same size.
  writeFiles(copy, { 'in/altered': 'two', 'in/added': '' });
  fs.rmSync(path.join(copy, 'in/removed'), { recursive: true });
  writeFiles(root, { edited: 'two', same: '', new: '' });
  fs.rmSync(path.join(root, 'gone'));
  assert.deepEqual(await update(), {
    fresh: ['in/new', 'in/gone'],
    edited: ['in/edited'],
    altered: ['in/altered', 'in/removed', 'in/removed/a'],
    added: ['in/added'],
  });
  assert.equal(fs.statSync(path.join(copy, 'in/same')).ctimeMs, before);
  fs.rmSync(path.join(copy, 'in/added'));
  assert.equal(digestTree(path.join(copy, 'in'), ['.']), digestTree(root, ['.']));
});

test('mending follows no link that has taken the place of a folder', async () => {
  const root = scratch({ 'a/kept': 'kept', 'a/gone': '' });
  const elsewhere = scratch({ kept: 'other', gone: 'other' });
  const { copy, update } = await copying(root, plainly);
  fs.rmSync(path.join(copy, 'in/a'), { recursive: true });
  fs.symlinkSync(elsewhere, path.join(copy, 'in/a'));
  fs.rmSync(path.join(root, 'a/gone'));
  await update();
  assert.deepEqual([read(elsewhere, 'kept'), read(elsewhere, 'gone')], ['other', 'other']);
  assert.equal(read(copy, 'in/a/kept'), 'kept');
});

test("no folder and no link of a project's copy leads a write to an original", async () => {
  const top = fs.realpathSync(
    scratch({
      'project/file': 'original',
      'project/node_modules/file': 'original',
      'project/build/CMakeCache.txt': 'original',
      'shared/deep/file': 'original',
      'single/file': 'original',
    }),
  );
  const links = {
    alias: 'project',
    'project/relative': 'file',
    'project/absolute': `${top}/project/file`,
    'project/roundabout': `${top}/alias/file`,
    'project/above': '..',
    'project/folder': '../shared',
    'project/outside': `${top}/single/file`,
    'project/dangling': '../single/new',
    'project/loop': 'loop',
    'shared/back': '../project/file',
  };
  for (const [link, target] of Object.entries(links)) fs.symlinkSync(target, path.join(top, link));
  const copy = await builtCopyOf(path.join(top, 'project'));
  const ways = `relative absolute roundabout above/project/file ../alias/file folder/deep/file
    folder/back outside node_modules/file build/CMakeCache.txt`.split(/\s+/);
  for (const way of ways) {
    assert.match(read(copy, way), /^original/, way);
    fs.appendFileSync(path.join(copy, way), '+');
    assert.equal(read(top, 'project', way), 'original', way);
  }
  fs.writeFileSync(path.join(copy, 'dangling'), '');
  assert.deepEqual(fs.readdirSync(path.join(top, 'single')), ['file']);
});
