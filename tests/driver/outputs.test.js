// No file is lost to --out.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { scratch } from '../support/scratch.js';
import { start, TWINTICK } from '../support/twintick.js';
import { BRIEFLY, buildBundle } from './suite.js';

const RESULTS = fs.readFileSync(new URL('../fixtures/format-1.json', import.meta.url), 'utf8');
const cwd = scratch({
  'a.cpp': 'never compiled',
  'a.json': RESULTS,
  'b.json': RESULTS,
  'in.txt': 'in',
  'set/deep/one.txt': '1',
  'linked.txt': 'linked',
  'project/CMakeLists.txt': 'never configured',
  'project/src/b.h': 'header',
});
const at = (file) => path.join(cwd, file);
fs.renameSync(await buildBundle(['--data', 'in.txt'], { cwd }), at('bundle'));
fs.symlinkSync('a.cpp', at('soft.json'));
fs.symlinkSync('.', at('here'));
fs.symlinkSync('../linked.txt', at('set/link'));
fs.linkSync(at('a.cpp'), at('hard.json'));

const run = ([program, ...args]) => start(program, args, { cwd }).ended;
const PROGRAMS = {
  native: [at('bundle/bench')],
  'bench.js': [at('bundle/bench.js')],
  twintick: [TWINTICK, 'run', 'bundle', '--targets', 'native'],
};
const ONE_ROW = ['--filter', 'same/file', '--rounds', '1', ...BRIEFLY];

async function assertRefused(command, output, option = '--out') {
  const before = fs.readFileSync(at(output));
  const { status, stdout, stderr } = await run([...command, option, output]);
  assert.deepEqual({ status, stdout }, { status: 2, stdout: '' }, stderr);
  assert.match(stderr, /^[^\n]*: it would replace the input [^\n]*\n$/);
  assert.ok(stderr.includes(`${option} ${output}:`), stderr);
  assert.ok(before.equals(fs.readFileSync(at(output))));
}

test('an output that is an input is refused by any path, before anything is built', async () => {
  const measure = [TWINTICK, 'run', '--targets', 'native'];
  for (const output of ['a.cpp', 'set/../a.cpp', 'here/a.cpp', 'soft.json', 'hard.json']) {
    await assertRefused([...measure, 'a.cpp'], output);
  }
  await assertRefused([...measure, 'a.cpp', '--data', 'in.txt'], 'in.txt');
  await assertRefused([...measure, 'a.cpp', '--data', 'set'], 'set/deep/one.txt');
  await assertRefused([...measure, 'a.cpp', '--data', 'set'], 'linked.txt');
  await assertRefused([...measure, 'project'], 'project/src/b.h');
  await assertRefused([TWINTICK, 'compare', 'a.json', 'b.json'], 'a.json');
  await assertRefused([TWINTICK, 'compare', 'a.json', 'a.cpp'], 'a.cpp');
});

test('a header that the build has read is refused before measuring', async () => {
  const header = '#include <twintick/twintick.h>\n';
  const folder = scratch({
    'b.cpp': '#include "v.h"\nTWINTICK_BENCHMARK("a", [](twintick::State&) {});\n',
    'v.h': header,
  });
  const args = ['run', 'b.cpp', '--targets', 'native', '--out', 'v.h'];
  const { status, stderr } = await start(TWINTICK, args, { cwd: folder }).ended;
  assert.equal(status, 2);
  assert.match(stderr, /--out v\.h: it would replace the input .*v\.h/);
  assert.equal(fs.readFileSync(path.join(folder, 'v.h'), 'utf8'), header);
});

for (const [name, command] of Object.entries(PROGRAMS)) {
  test(`${name}: a bundle's files are inputs, but results beside them are not`, async () => {
    for (const file of ['bench', 'bench.js', 'twintick.json', 'wasm/core.wasm', 'data/in.txt']) {
      await assertRefused([...command, ...ONE_ROW], `bundle/${file}`);
    }
    fs.writeFileSync(at('bundle/bench_results.json'), 'earlier');
    const { status, stderr } = await run([
      ...command,
      ...ONE_ROW,
      '--out=bundle/bench_results.json',
    ]);
    assert.equal(status, 0, stderr);
    assert.equal(JSON.parse(fs.readFileSync(at('bundle/bench_results.json'))).format_version, 1);
  });

  test(`${name}: a file too large to report is refused unread`, async () => {
    fs.writeFileSync(at('huge.json'), '');
    fs.truncateSync(at('huge.json'), 20e9);
    // Reading a file moves an access time that is older than its last change.
    fs.utimesSync(at('huge.json'), 1, new Date());
    const { status, stderr } = await run([command[0], 'report', 'huge.json']);
    assert.equal(status, 2);
    assert.match(stderr, /huge\.json: larger than the limit of 256 MiB/);
    assert.equal(fs.statSync(at('huge.json')).atimeMs, 1000);
  });
}

test('--out gets an HTML report beside it, which replaces only an earlier one', async () => {
  fs.writeFileSync(at('mine.html'), 'mine');
  const pageFor = async (out) => {
    const { stderr } = await run([...PROGRAMS.twintick, ...ONE_ROW, '--out', out]);
    const [, page] = /Report saved in (\S+);/.exec(stderr) ?? assert.fail(stderr);
    assert.match(fs.readFileSync(at(page), 'utf8'), /<title>twintick report/);
    return page;
  };
  assert.deepEqual([await pageFor('r.json'), await pageFor('r.json')], ['r.html', 'r.html']);
  assert.match(await pageFor('mine.json'), /^mine-.*\.html$/);
  assert.match(await pageFor('bundle/index.json'), /^bundle\/index-.*\.html$/);
  assert.equal(fs.readFileSync(at('mine.html'), 'utf8'), 'mine');
});

test('--benchmark_out is checked too, also against --out', async () => {
  for (const command of [PROGRAMS.native, PROGRAMS['bench.js']]) {
    await assertRefused([...command, ...ONE_ROW], 'bundle/index.html', '--benchmark_out');
    const both = await run([...command, ...ONE_ROW, '--out=new', '--benchmark_out=here/new']);
    assert.equal(both.status, 2);
    assert.match(both.stderr, /--out names the same file/);
  }
});

test('Ctrl-C before the first row leaves a good --out alone, and makes no new file', async () => {
  const endless = ['--filter', 'endless'];
  for (const command of [
    [...PROGRAMS.twintick, ...endless, '--out', 'b.json'],
    [...PROGRAMS.twintick, ...endless],
    [...PROGRAMS['bench.js'], ...endless, '--out', 'b.json', '--benchmark_out', 'a.json'],
  ]) {
    const before = fs.readdirSync(cwd);
    const { child, said, ended } = start(command[0], command.slice(1), { cwd });
    await said(/spinning/);
    child.kill('SIGINT');
    const { status, stderr } = await ended;
    assert.equal(status, 130);
    assert.match(stderr, /nothing is saved/);
    assert.deepEqual(fs.readdirSync(cwd), before);
    for (const file of ['a.json', 'b.json'])
      assert.equal(fs.readFileSync(at(file), 'utf8'), RESULTS);
  }
});
