// Files that somebody else has built.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { brotliCompressSync, gzipSync } from 'node:zlib';
import MarkdownIt from 'markdown-it';
import { scratch } from '../support/scratch.js';
import { twintick } from '../support/twintick.js';
import { FUNCTIONS, HOSTILE, moduleWith } from './modules.js';
import { columnsOf, rowNamed, WITH_TABLE } from './programs.js';

const cwd = scratch({
  'table.cpp': WITH_TABLE,
  'app.js': 'var MEMFS = {};\n',
  'text.wasm': '(module)',
});
const module = moduleWith(FUNCTIONS);
const write = (name, bytes) => fs.writeFileSync(path.join(cwd, name), bytes);
const size = (...args) => twintick(['size', ...args], { cwd });
const tool = (program, ...args) => execFileSync(program, args, { cwd, encoding: 'utf8' });
const bytesOf = (rows, name) => Number(rowNamed(rows, name).bytes);

write('app.wasm', module);
write('bare.wasm', moduleWith(FUNCTIONS, { named: false }));
write(
  'next.wasm',
  moduleWith([['parse(char const*)', 900], ['render()', 5000], ...FUNCTIONS.slice(2)]),
);
tool('c++', '-O2', '-g', 'table.cpp', '-o', 'table', '-Wl,-Map=table.map');
tool('strip', 'table', '-o', 'stripped');

test('totals are exact, and instances of a template are one row', async () => {
  const { wasm } = await columnsOf(['app.wasm'], cwd);
  assert.deepEqual(
    [wasm[0].bytes, wasm[0].gzip_bytes, wasm[0].brotli_bytes].map(Number),
    [module, gzipSync(module, { level: 9 }), brotliCompressSync(module)].map(
      ({ length }) => length,
    ),
  );
  assert.deepEqual([wasm[1].name, wasm[1].bytes], ['parse', '1000']);
  assert.deepEqual([bytesOf(wasm, 'sort'), rowNamed(wasm, 'sort').count], [750, '3']);
  assert.equal(rowNamed(wasm, 'std::locale::locale').cause, 'streams');
  assert.equal(rowNamed(wasm, '(section name)').cause, 'debugging');
});

test('libraries are told by names, and a script is listed beside its module', async () => {
  const { wasm } = await columnsOf(['app.wasm', 'app.js', '--by', 'library'], cwd);
  const names = ['libc++', 'allocator', 'libc', 'own code', 'JavaScript glue'];
  assert.deepEqual(
    names.map((name) => bytesOf(wasm, name)),
    [700, 600, 90, 2353, 16],
  );
  assert.match((await size('app.wasm', 'app.js')).stdout, /the file system\n.*MEMFS in app\.js/);
});

test('a native program has the sections and symbols that binutils sees', async () => {
  const { native: sections } = await columnsOf(['table', '--by=section'], cwd);
  assert.equal(Number(sections[0].bytes), fs.statSync(path.join(cwd, 'table')).size);
  const listed = [...tool('size', '-A', 'table').matchAll(/^(\.(?!bss)\S+) +(\d+)/gm)];
  assert.ok(listed.length > 10);
  for (const [, name, bytes] of listed) assert.equal(bytesOf(sections, name), Number(bytes), name);

  const { native } = await columnsOf(['table'], cwd);
  const [, bytes] = /^\w+ (\w+) T _Z8checksum/m.exec(tool('nm', '-S', 'table'));
  assert.equal(bytesOf(native, 'checksum'), parseInt(bytes, 16));
  assert.deepEqual(
    [bytesOf(native, 'squares'), rowNamed(native, 'squares').cause],
    [24000, 'large_table'],
  );
  const { native: files } = await columnsOf(['table', '--by=file'], cwd);
  assert.equal(
    bytesOf(files, path.join(cwd, 'table.cpp')),
    bytesOf(native, 'checksum') + bytesOf(native, 'main'),
  );
});

test('a file without names shows its sections, and takes the names of its twin alone', async () => {
  const bare = await size('bare.wasm');
  assert.equal(bare.status, 0);
  assert.match(bare.stdout, /^code +3\.74 kB[^]*has no names.*--profiling-funcs/m);
  assert.equal(
    bytesOf((await columnsOf(['bare.wasm', '--names', 'app.wasm'], cwd)).wasm, 'parse'),
    1000,
  );
  const { native } = await columnsOf(['stripped', '--names=table', '--names=table.map'], cwd);
  assert.equal(Number(native[0].bytes), fs.statSync(path.join(cwd, 'stripped')).size);
  assert.equal(bytesOf(native, 'squares'), 24000);
  const other = await size('bare.wasm', '--names', 'next.wasm');
  assert.deepEqual([other.status, other.stdout], [2, '']);
  assert.match(other.stderr, /the twin has other code/);
});

test('a difference lists the largest change first, and the margin decides the status', async () => {
  const { wasm } = await columnsOf(['--old', 'app.wasm', 'next.wasm'], cwd);
  assert.deepEqual(
    wasm.slice(1, 4).map((row) => [row.name, row.old_bytes, row.new_bytes, row.change_bytes]),
    [
      ['render', '0', '5000', '5000'],
      ['sort', '750', '450', '-300'],
      ['parse', '1000', '900', '-100'],
    ],
  );
  const percent = (100 * wasm[0].change_gzip_bytes) / wasm[0].old_gzip_bytes;
  assert.ok(percent > 0.1);
  const gate = (margin) =>
    size('--old=app.wasm', 'next.wasm', `--size-margin=${margin.toFixed(3)}`);
  assert.equal((await gate(percent + 0.01)).status, 0);
  const failed = await gate(percent - 0.01);
  assert.equal(failed.status, 1);
  assert.match(failed.stderr, /wasm fails the gate/);
  assert.match(failed.stdout, /^render +5\.00 kB +\+5\.00 kB +came/m);
  assert.equal((await size('--old=next.wasm', 'app.wasm', '--size-margin=0')).status, 0);
  const [column] = JSON.parse(
    (await size('--old=app.wasm', 'next.wasm', '--format=json')).stdout,
  ).columns;
  assert.equal(column.rows[0].change_bytes, 5000);
});

test('names stay text in a terminal, in Markdown and in a spreadsheet', async () => {
  assert.doesNotMatch((await size('app.wasm')).stdout, /\p{Cc}(?<!\n)/u);
  const page = new MarkdownIt({ html: true }).render(
    (await size('app.wasm', '--format=md')).stdout,
  );
  assert.match(page, /<td>&lt;img src=x onerror=alert`1`&gt;<\/td>/);
  const { wasm } = await columnsOf(['app.wasm'], cwd);
  assert.deepEqual(
    [`'${HOSTILE[0]}`, ...HOSTILE.slice(1)].map((name) => bytesOf(wasm, name)),
    [200, 201, 202],
  );
});

test('--why follows the references of a native program', async () => {
  const { stdout } = await size('table', '--why', '^squares$');
  assert.match(stdout, /starts at _start\n.*refers to main\n.*refers? to squares\n/);
});

test('what cannot be measured is refused, with the cause', async () => {
  write('cut.wasm', module.subarray(0, 2000));
  write('cut', fs.readFileSync(path.join(cwd, 'table')).subarray(0, 9000));
  write('empty.wasm', '');
  write('huge.wasm', module);
  fs.truncateSync(path.join(cwd, 'huge.wasm'), 2 ** 30 + 1);
  for (const [args, cause] of [
    ['cut.wasm', /cut\.wasm: it is cut short/],
    ['cut', /cut: it is cut short/],
    ['empty.wasm', /not a wasm module or an ELF file \(it is empty\)/],
    ['text.wasm', /it is a module's text/],
    ['huge.wasm', /larger than 1 GiB/],
    ['nothing.wasm', /no such file/],
    ['app.wasm --size-margin 1', /needs an old side/],
    ['app.wasm --base main', /--base needs source files/],
    ['app.wasm --why (', /parentheses do not match/],
    ['app.wasm --why absent', /no function has a match/],
    ['--old table app.wasm', /built for native/],
    ['app.wasm --names table.cpp', /neither a twin/],
  ]) {
    const { status, stdout, stderr } = await size(...args.split(' '));
    assert.deepEqual([status, stdout], [2, ''], args);
    assert.match(stderr, cause);
  }
});
