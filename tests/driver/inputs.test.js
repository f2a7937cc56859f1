// Every target gets the same variables and files, or the row says what it lacked.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { filesRoute } from '../../shell/inputs/serve-files.js';
import { serveFolder } from '../../shell/server.js';
import { startBrowser, Tab, whyNo } from '../page/browsers.js';
import { manifestOf } from '../support/bundle.js';
import { scratch } from '../support/scratch.js';
import { rowsOf, start, twintick, whyNoBun } from '../support/twintick.js';
import { BRIEFLY, buildBundle, SOURCE } from './suite.js';

const BROWSERS = ['chromium', 'firefox'];
const TARGETS = ['native', 'node', ...BROWSERS, ...(whyNoBun ? [] : ['bun'])];
const SECRET = 'not-for-any-file';

function workingFolder() {
  const top = scratch({
    'outside.txt': 'outside',
    'work/in.txt': 'in',
    'work/.env': 'FROM_DOT_ENV=1',
    'work/sub/deep é#?.txt': 'deep',
    'work/sub/other': '',
  });
  const cwd = path.join(top, 'work');
  fs.symlinkSync('sub/deep é#?.txt', path.join(cwd, 'inner-link'));
  fs.symlinkSync('../outside.txt', path.join(cwd, 'outer-link'));
  return cwd;
}

async function rowsFrom(ended) {
  const { status, stdout, stderr } = await ended;
  assert.equal(status, 0, stderr);
  return rowsOf(stdout);
}

const read = (...parts) => fs.readFileSync(path.join(...parts), 'utf8');

test('local targets see the same variables and files, and a browser names what it cannot have', async () => {
  const cwd = workingFolder();
  const env = { SIZE: '1 é', HERE: cwd, LOGNAME: undefined, KEPT: 'ambient', TOKEN: SECRET };
  const args = ['--filter', '^(same|outside)/', '--env', 'KEPT=a=b', '--out', 'r.json', ...BRIEFLY];
  const rows = await rowsFrom(
    twintick(['run', SOURCE, '--targets', TARGETS.join(), '--rounds', '1', ...args], { cwd, env }),
  );
  const labels = {
    'same/variable': '1 é a=b',
    'same/unset': '(unset) (unset)',
    'same/file': 'in',
    'same/nested': 'deep',
    'same/link': 'deep',
    'same/absolute': 'in',
    'same/listing': '. .. deep é#?.txt other ',
    'same/nowhere': '(no file)',
    'outside/dots': 'outside',
    'outside/link': 'outside',
  };
  const outside = { 'outside/dots': '../outside.txt', 'outside/link': 'outer-link' };
  assert.equal(rows.length, Object.keys(labels).length * TARGETS.length);
  for (const { benchmark, target, label, message, warnings } of rows) {
    const lacking = BROWSERS.includes(target) && outside[benchmark];
    assert.deepEqual(
      [label, message, warnings.includes('missing_input')],
      lacking ? ['(no file)', `not given: ${lacking}`, true] : [labels[benchmark], '', false],
      `${benchmark} on ${target}`,
    );
  }
  const { stdout } = await twintick(['report', 'r.json'], { cwd });
  assert.match(stdout, /outside\/dots \(chromium, firefox\), not given: \.\.\/outside\.txt/);
  assert.ok(!read(cwd, 'r.json').includes(SECRET));
});

test('a suite keeps its files and variables with its own runtime methods, and with Closure', async () => {
  const args = ['--targets', 'native,node', '--filter', '^same/(variable|file)$', '--rounds', '1'];
  const flags = ['--', '-sEXPORTED_RUNTIME_METHODS=HEAPU8', '-sASSERTIONS', '--closure=1'];
  const rows = await rowsFrom(
    twintick(['run', SOURCE, ...args, ...BRIEFLY, ...flags], {
      cwd: workingFolder(),
      env: { SIZE: '1', KEPT: '2' },
    }),
  );
  assert.deepEqual(
    rows.map(({ label }) => label),
    ['1 2', '1 2', 'in', 'in'],
  );
});

test('what wasm writes stays in its process', async () => {
  const cwd = workingFolder();
  const args = ['--targets', 'node,chromium', '--filter', 'append', '--rounds', '2', ...BRIEFLY];
  const rows = await rowsFrom(twintick(['run', SOURCE, ...args], { cwd }));
  assert.deepEqual(
    rows.map(({ label }) => label),
    Array(2).fill('in (no file) in+'),
  );
  assert.deepEqual([read(cwd, 'in.txt'), fs.existsSync(path.join(cwd, 'made.txt'))], ['in', false]);
});

test('every process starts from the original --data, and build ships that', async () => {
  const [cwd, TMPDIR] = [workingFolder(), scratch()];
  const args = ['--filter', 'append', '--rounds', '3', ...BRIEFLY];
  const run = ['run', SOURCE, '--data', 'in.txt', '--targets', 'native,node', ...args];
  const rows = await rowsFrom(twintick(run, { cwd }));
  const bundle = await buildBundle(['--data', 'in.txt'], { cwd });
  for (const program of ['bench', 'bench', 'bench.js']) {
    rows.push(
      ...(await rowsFrom(start(path.join(bundle, program), args, { env: { TMPDIR } }).ended)),
    );
  }
  assert.deepEqual(
    rows.map(({ label }) => label),
    Array(5).fill('in (no file) in+'),
  );
  assert.deepEqual(fs.readdirSync(path.join(bundle, 'data')), ['in.txt']);
  assert.deepEqual([read(bundle, 'data/in.txt'), read(cwd, 'in.txt')], ['in', 'in']);
  assert.deepEqual(fs.readdirSync(TMPDIR), []);
});

test('a native row that changes the original of an absolute --data path fails', async () => {
  const HERE = workingFolder();
  const args = ['--targets', 'native', '--filter', 'overwrite', '--rounds', '1', ...BRIEFLY];
  const run = await twintick(['run', SOURCE, '--data', `${HERE}/in.txt`, ...args], {
    env: { HERE },
  });
  assert.equal(run.status, 1);
  assert.match(rowsOf(run.stdout)[0].message, /it changed .*in\.txt.*relative path/);
});

test('a bundle keeps what --env names, and nothing else', async (t) => {
  const env = { KEPT: 'at build', SIZE: SECRET };
  const bundle = await buildBundle(['--env', 'KEPT'], { cwd: workingFolder(), env });
  assert.deepEqual(manifestOf(bundle).env, { KEPT: 'at build' });
  assert.equal(manifestOf(bundle).data, undefined);

  const later = { env: { KEPT: 'ambient', SIZE: '2' } };
  const args = ['--filter', 'variable', '--rounds', '2', ...BRIEFLY];
  const labels = async (ended) => (await rowsFrom(ended)).map(({ label }) => label);
  for (const program of ['bench', 'bench.js']) {
    const { ended } = start(path.join(bundle, program), args, later);
    assert.deepEqual(await labels(ended), ['2 at build'], program);
  }
  const run = ['run', bundle, '--targets', 'native,node', ...args];
  assert.deepEqual(await labels(twintick(run, later)), Array(2).fill('2 at build'));
  assert.deepEqual(await labels(twintick([...run, '--env', 'KEPT='], later)), Array(2).fill('2 '));

  await t.test('its page names the rest', { skip: whyNo('chromium') }, async () => {
    const browser = await startBrowser('chromium');
    t.after(() => browser.close());
    const query = new URLSearchParams({ run: 1, filter: 'variable|file', args: BRIEFLY.join(' ') });
    const tab = await Tab.open(browser, `file://${bundle}/index.html?${query}`);
    assert.equal(await tab.settled(), 'done');
    assert.deepEqual(
      rowsOf(await tab.text('#report')).map(({ label, message }) => [label, message]),
      [
        ['(unset) at build', 'not given: $SIZE'],
        ['(no file)', 'not given: in.txt, $SIZE'],
      ],
    );
  });
});

test('--env refuses a name that is empty, or not set', async () => {
  for (const [value, cause] of [
    ['=1', /--env: the name is empty/],
    ['NOT_SET_HERE', /--env NOT_SET_HERE: it is not set/],
  ]) {
    const { status, stderr } = await twintick([
      'run',
      SOURCE,
      '--targets',
      'native',
      '--env',
      value,
    ]);
    assert.equal(status, 2);
    assert.match(stderr, cause);
  }
});

test("a project's files are found from its folder", async () => {
  const cwd = scratch({
    'in.txt': 'beside the project',
    'project/in.txt': 'in the project',
    'project/CMakeLists.txt': `cmake_minimum_required(VERSION 3.20)
      project(one CXX)
      find_package(twintick REQUIRED)
      twintick_add_suite(one SOURCES "${SOURCE}")`,
  });
  const args = ['--targets', 'native,node', '--filter', 'same/file', '--rounds', '1', ...BRIEFLY];
  const rows = await rowsFrom(twintick(['run', 'project', ...args], { cwd }));
  assert.deepEqual(
    rows.map(({ label }) => label),
    Array(2).fill('in the project'),
  );
});

test('the folder is served only at its secret path, to read, and nothing outside it', async (t) => {
  const cwd = workingFolder();
  const route = filesRoute(cwd);
  const server = await serveFolder(scratch(), { route });
  t.after(server.close);
  const ask = async (file, { at = route.path, method = 'read', verb = 'GET' } = {}) => {
    const url = new URL(`${at}?${new URLSearchParams({ method, path: file })}`, server.url);
    const response = await fetch(url, { method: verb });
    return response.ok ? response.text() : response.status;
  };
  assert.equal(await ask(`${cwd}/in.txt`), 'in');
  assert.equal(await ask(`${cwd}/in.txt`, { at: filesRoute(cwd).path }), 404);
  assert.equal(await ask(`${cwd}/in.txt`, { verb: 'PUT' }), 405);
  for (const file of [`${cwd}/../outside.txt`, `${cwd}/outer-link`]) {
    assert.deepEqual([await ask(file), await ask(file, { method: 'examine' })], [404, 'null']);
  }
  assert.equal(await ask(path.dirname(cwd), { method: 'list' }), '[]');
  assert.doesNotMatch(await ask(cwd, { method: 'list' }), /outer-link/);
});
