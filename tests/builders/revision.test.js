import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { atRevision, findRevision } from '../../shell/builders/revision.js';
import { planData } from '../../shell/bundle/data.js';
import { digestTree } from '../../shell/cache/digest.js';
import { repository } from '../support/repository.js';
import { scratch, writeFiles } from '../support/scratch.js';

process.env.TWINTICK_CACHE = scratch();

const read = (...parts) => fs.readFileSync(path.join(...parts), 'utf8');

async function requestAt(name, request, notes = []) {
  const revision = await findRevision(name, request.sources);
  return atRevision(revision, { ...request, log: (line) => notes.push(line) });
}

test('a revision has its own sources, headers, data and submodules, and the repository stays as it is', async () => {
  const library = repository();
  library.commit({ 'sub.h': 'old' });
  const { folder, git, commit } = repository();
  git('submodule', 'add', library.folder, 'vendor');
  const files = (text) => ({ 'bench/b.cpp': text, 'include/a.h': text, 'bench/in.txt': text });
  commit({ ...files('old'), '.gitattributes': 'bench export-ignore\n' });
  library.commit({ 'sub.h': 'new' });
  git('submodule', 'update', '--remote');
  commit(files('new'));
  writeFiles(folder, files('stashed'));
  git('stash');
  writeFiles(folder, files('staged'));
  git('add', 'include');
  const before = digestTree(folder, ['.']);

  process.chdir(path.join(folder, 'bench'));
  const { sources, flags, wasmFlags, data, checkout } = await requestAt('HEAD~1', {
    sources: ['b.cpp'],
    flags: ['-I', '../include', '-I/usr/include', '-include', '../include/a.h'],
    wasmFlags: [`-isystem${folder}/vendor`],
    data: ['in.txt'],
  });
  assert.equal(read(sources[0]), 'old');
  assert.equal(read(flags[0].slice(2), 'a.h'), 'old');
  assert.equal(flags[1], '-I/usr/include');
  assert.equal(read(flags[3]), 'old');
  assert.equal(read(wasmFlags[0].slice('-isystem'.length), 'sub.h'), 'old');
  const [planned] = planData(data, checkout.locate).files;
  assert.deepEqual([planned.path, read(planned.source)], ['in.txt', 'old']);
  assert.equal(digestTree(folder, ['.']), before);
});

test('what git does not track is lent to a revision, and what came later is left out', async () => {
  const { folder, commit } = repository();
  commit({ 'a.cpp': 'old' });
  commit({ 'later.cpp': '' });
  writeFiles(folder, { 'hunt/b.cpp': 'mine', 'hunt/b.h': 'mine', 'made/config.h': '' });
  process.chdir(folder);
  const notes = [];
  const request = { sources: ['a.cpp', 'later.cpp', 'hunt/b.cpp'], flags: ['-Imade'] };
  const { sources, flags } = await requestAt('HEAD~1', request, notes);
  assert.deepEqual(
    sources.map((source) => read(source)),
    ['old', 'mine'],
  );
  assert.equal(read(path.dirname(sources[1]), 'b.h'), 'mine');
  assert.equal(read(path.dirname(sources[1]), '../a.cpp'), 'old');
  assert.deepEqual(flags, [`-I${folder}/made`]);
  assert.match(notes.join(), /later.cpp is not in revision 'HEAD~1'/);
  await assert.rejects(requestAt('HEAD~1', { sources: ['later.cpp'] }), /later.cpp: not in rev/);
});

test('a revision is only ever the name of a commit', async () => {
  const { folder, git, commit } = repository();
  const hash = commit({ 'a.cpp': '' }, 'Make it fast');
  git('tag', '--annotate', '--message', 'Release', 'v1');
  process.chdir(folder);
  for (const name of ['v1', 'main', hash.slice(0, 8), ':/fast']) {
    assert.equal((await findRevision(name, ['a.cpp'])).commit, hash);
  }
  for (const name of ['nope', '', '--all', '$(touch x)', 'HEAD:a.cpp', '^HEAD', 'v1..main']) {
    await assert.rejects(findRevision(name, ['a.cpp']), /^UserError: unknown revision/, name);
  }
  assert.deepEqual(fs.readdirSync(folder), ['.git', 'a.cpp']);
  process.chdir(scratch({ 'a.cpp': '' }));
  await assert.rejects(findRevision('HEAD', ['a.cpp']), /a.cpp: it is not in a git repository/);
});
