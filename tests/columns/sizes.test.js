// Size, start-up and memory beside the time.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { measureCode } from '../../shell/bundle/code-size.js';
import { shapingFlags } from '../../shell/trees/link.js';
import { startBrowser, Tab, whyNo } from '../page/browsers.js';
import { scratch } from '../support/scratch.js';
import { twintick } from '../support/twintick.js';
import { builds, csvOf, FEW, TIMED } from './suites.js';

const BOTH = '--targets=native,node';
const cwd = scratch({ 'timed.cpp': TIMED, 'grown.cpp': `#define TABLE 40000\n${TIMED}` });
const near = (value, expected, slack) =>
  assert.ok(Math.abs(value - expected) <= slack, `${value} is not ${expected} ± ${slack}`);

test("a suite's size is all that it ships, and decides which builds are unbeaten", async () => {
  const three = builds('lean=', 'fast=-DNS=500 -DTABLE=40000', '<i>worst=-DNS=3000 -DTABLE=80000');
  const rows = await csvOf(['run', 'timed.cpp', BOTH, ...FEW, ...three, '--out=r.json'], cwd);
  rows.forEach((row, index) => {
    const [table, lean] = [40000 * (index % 3), rows[index - (index % 3)]];
    near(row.code_bytes - lean.code_bytes, table, 500);
    near(row.compressed_bytes - lean.compressed_bytes, table, 1500);
    near(row.shipped_bytes - lean.shipped_bytes, table, 4500);
    assert.ok(+row.file_bytes > table + 50000);
    assert.ok(+row.startup_ns > 0 && +row.peak_memory_bytes > table);
    assert.equal(row.unbeaten, String(index % 3 < 2));
  });
  const { stdout } = await twintick(['report', 'r.json'], { cwd });
  assert.match(stdout, /^node\/<i>worst .* 3\.00x +beaten by lean, fast$/m);
  assert.match(stdout, /^node\/fast .* 0\.500x +unbeaten$/m);
});

test('an allocator counts against its build', async () => {
  const both = builds('usual=', 'mi=-DNS=984 -sMALLOC=mimalloc');
  const [usual, mi] = await csvOf(['run', 'timed.cpp', '--targets=node', ...FEW, ...both], cwd);
  for (const size of ['code_bytes', 'shipped_bytes', 'compressed_bytes'])
    assert.ok(mi[size] - usual[size] > 10000, size);
  assert.deepEqual([usual.unbeaten, mi.unbeaten], ['true', 'false']);
});

test("shipped and compressed are what stat and gzip say of a bundle's files", async () => {
  assert.equal((await twintick(['build', 'timed.cpp', '-o', 'out'], { cwd })).status, 0);
  const shipped = [['bench'], ['wasm/timed.plain.wasm', 'wasm/timed.plain.js']];
  (await csvOf(['run', 'out', BOTH, ...FEW], cwd)).forEach((row, index) => {
    const files = shipped[index].map((name) => path.join(cwd, 'out', name));
    const total = (measure) => files.reduce((sum, file) => sum + measure(file), 0);
    const gzipped = total(
      (file) => execFileSync('gzip', ['-9nc', file], { maxBuffer: 1e8 }).length,
    );
    assert.equal(
      +row.shipped_bytes,
      total((file) => fs.statSync(file).size),
    );
    // Node's zlib finds other matches than GNU gzip.
    near(+row.compressed_bytes, gzipped, gzipped / 25);
  });
});

test('the HTML report plots time against size', { skip: whyNo('chromium') }, async (t) => {
  const file = path.join(cwd, 'r.html');
  fs.writeFileSync(file, (await twintick(['report', 'r.json', '--format=html'], { cwd })).stdout);
  const browser = await startBrowser('chromium');
  t.after(() => browser.close());
  const tab = await Tab.open(browser, pathToFileURL(file).href);
  await tab.settled();
  const marks = await tab.page.$$eval('#trade-offs figure:last-child svg title', (titles) =>
    titles.map(({ textContent, parentElement }) => {
      const { x, y } = parentElement.getBoundingClientRect();
      return { name: textContent.split(':')[0], x, y };
    }),
  );
  const orderOn = (axis) => marks.toSorted((a, b) => a[axis] - b[axis]).map(({ name }) => name);
  assert.deepEqual(orderOn('x'), ['lean', 'fast', '<i>worst']);
  assert.deepEqual(orderOn('y'), ['<i>worst', 'lean', 'fast']);
  assert.match(await tab.text('#sizes table'), /beaten by lean, fast/);
  assert.deepEqual(tab.faults, []);
});

test('compare shows a change of size with its verdicts', async () => {
  const args = ['compare', 'timed.cpp', 'grown.cpp', BOTH, ...FEW, '--out=c.json'];
  for (const row of await csvOf(args, cwd)) {
    assert.equal(row.verdict, 'unchanged');
    near(row.new_code_bytes - row.old_code_bytes, 40000, 300);
  }
  const { stdout } = await twintick(['report', 'c.json', '--format=md'], { cwd });
  assert.match(stdout, /### Change of size[^#]*\| node \| grown\.plain \|.*\| \+40\.\d kB/);
});

test('static initialisers count as start-up on every target', async () => {
  const slow = `${TIMED}
    #include <chrono>
    static const bool waited = [] {
      const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(200);
      while (std::chrono::steady_clock::now() < end) {}
      return true;
    }();`;
  const args = ['run', 'slow.cpp', BOTH, ...FEW, '--rounds=1'];
  for (const row of await csvOf(args, scratch({ 'slow.cpp': slow }))) {
    assert.ok(+row.startup_ns >= 199e6, `${row.target}: ${row.startup_ns}`);
  }
});

test(
  "a native program's size is what size(1) prints",
  { skip: process.platform !== 'linux' },
  async () => {
    const folder = scratch();
    const program = path.join(folder, 'program');
    fs.copyFileSync('/bin/sh', program);
    const [, line] = execFileSync('size', [program], { encoding: 'utf8' }).split('\n');
    const [text, data] = line.trim().split(/\s+/).map(Number);
    assert.equal((await measureCode(folder)).code_bytes, text + data);
  },
);

test("a module's names and debugging information are no code", async () => {
  const folder = scratch();
  const types = [1, 4, 1, 0x60, 0, 0];
  const custom = [0, 0x82, 1, 1, 0x6e, ...Array(128).fill(7)];
  const header = [0, 97, 115, 109, 1, 0, 0, 0];
  const module = new Uint8Array([...header, ...custom, ...types]);
  assert.ok(WebAssembly.validate(module));
  fs.writeFileSync(path.join(folder, 'm.wasm'), module);
  assert.equal((await measureCode(folder)).code_bytes, header.length + types.length);
});

test('the link flags that are shown are those that count, without paths', () => {
  const command =
    '/bin/em++ -O3 -sMODULARIZE -sSTACK_SIZE=8MB -Wall -Oz -s STACK_SIZE=1MB -flto a.o -lm ' +
    '-L/home/me -Wl,-rpath,lib -Wl,--script=/home/me/x -Xlinker --icf=all -sMALLOC=mimalloc -o a.js';
  assert.equal(
    shapingFlags(command.split(' ')).flat().join(' '),
    '-Oz -sSTACK_SIZE=1MB -flto -lm -Xlinker --icf=all -sMALLOC=mimalloc',
  );
});
