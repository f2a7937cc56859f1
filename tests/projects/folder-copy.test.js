import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { layOutCopy, updateCopy } from '../../shell/folder-copy.js';
import { scratch, writeFiles } from '../support/scratch.js';

function copying(files) {
  const [root, copy] = [scratch(files), scratch()];
  let states;
  const update = () => {
    const layout = layOutCopy(root, () => undefined);
    states = updateCopy(copy, layout, states);
  };
  update();
  return { root, copy, update };
}

test('a copy follows its original, and keeps what a build has added', () => {
  const { root, copy, update } = copying({ 'a/changed': 'one', 'a/gone': '', same: '' });
  writeFiles(copy, { 'a/generated': '' });
  const before = fs.statSync(path.join(copy, 'same')).ctimeMs;
  writeFiles(root, { 'a/changed': 'two', same: '' });
  fs.rmSync(path.join(root, 'a/gone'));
  update();
  assert.deepEqual(fs.readdirSync(path.join(copy, 'a')), ['changed', 'generated']);
  assert.equal(fs.readFileSync(path.join(copy, 'a/changed'), 'utf8'), 'two');
  assert.equal(fs.statSync(path.join(copy, 'same')).ctimeMs, before);
});

test('a large file and a build tree are links, and a folder that becomes one loses nothing', () => {
  const { root, copy, update } = copying({ 'build/object': 'kept', large: '' });
  fs.truncateSync(path.join(root, 'large'), 33 << 20);
  writeFiles(root, { 'build/CMakeCache.txt': '' });
  update();
  for (const name of ['large', 'build']) {
    assert.equal(fs.readlinkSync(path.join(copy, name)), path.join(root, name));
  }
  fs.rmSync(path.join(root, 'build/CMakeCache.txt'));
  update();
  writeFiles(copy, { 'build/object': 'changed' });
  assert.equal(fs.readFileSync(path.join(root, 'build/object'), 'utf8'), 'kept');
});
