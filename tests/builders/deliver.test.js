import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { deliver } from '../../shell/bundle/deliver.js';
import { recordContents } from '../../shell/bundle/file-record.js';
import { scratch, writeFiles } from '../support/scratch.js';

process.env.TWINTICK_CACHE = scratch();
const read = (...parts) => fs.readFileSync(path.join(...parts), 'utf8');

async function bundle(files) {
  const folder = scratch({ 'twintick.json': '{}', ...files });
  await recordContents(folder);
  return folder;
}

test("a new bundle replaces the old one's files and leaves all others", async () => {
  const output = scratch({ 'notes.txt': 'mine', 'wasm/mine.wasm': 'mine' });
  await deliver(
    await bundle({ bench: 'old', 'wasm/old.wasm': 'old', 'data/in.txt': 'old' }),
    output,
    assert.fail,
  );
  writeFiles(output, { 'data/in.txt': 'edited' });
  await deliver(await bundle({ bench: 'new' }), output, assert.fail);
  assert.equal(read(output, 'bench'), 'new');
  assert.equal(read(output, 'notes.txt'), 'mine');
  assert.equal(read(output, 'data/in.txt'), 'edited');
  assert.deepEqual(fs.readdirSync(path.join(output, 'wasm')), ['mine.wasm']);
});

test('a foreign file in the way stops the delivery before anything is written', async () => {
  const output = scratch({ 'package.json': 'mine' });
  const delivery = deliver(await bundle({ bench: '', 'package.json': '{}' }), output, assert.fail);
  await assert.rejects(delivery, {
    name: 'UserError',
    message: /package\.json: twintick did not write/,
  });
  assert.deepEqual(fs.readdirSync(output), ['package.json']);
  assert.equal(read(output, 'package.json'), 'mine');
});

test('an unchanged bundle is not written again, and a damaged one is', async () => {
  const [source, output] = [await bundle({ bench: 'good' }), scratch()];
  const inode = () => fs.statSync(path.join(output, 'bench')).ino;
  await deliver(source, output, assert.fail);
  const first = inode();
  await deliver(source, output, assert.fail);
  assert.equal(inode(), first);
  writeFiles(output, { bench: 'harm' });
  await deliver(source, output, assert.fail);
  assert.equal(read(output, 'bench'), 'good');
});

test('a record that names a file outside the folder does not get it deleted', async () => {
  const parent = scratch({ 'keep.txt': 'same' });
  const output = path.join(parent, 'out');
  await deliver(await bundle({ 'keep.txt': 'same' }), output, assert.fail);
  const record = read(output, '.twintick-files.json').replace('keep.txt', '../keep.txt');
  writeFiles(output, { '.twintick-files.json': record });
  await deliver(await bundle({}), output, assert.fail);
  assert.equal(read(parent, 'keep.txt'), 'same');
});
