// What a script can import, on every engine.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { digestTree, listFiles } from '../../shell/cache/digest.js';
import { serveFolder } from '../../shell/server.js';
import { packageRoot } from '../../shell/toolchain/toolchain.js';
import { startBrowser, Tab } from '../page/browsers.js';
import { running } from '../page/suites.js';
import { BRIEFLY, out, report } from '../support/csv-report.js';
import { repository } from '../support/repository.js';
import { scratch, writeFiles } from '../support/scratch.js';
import { rowsOf, start, twintick } from '../support/twintick.js';
import { adder, ENGINES, hex, run, script, skip } from './scripts.js';

const LOAD =
  'const load = async (url) => (await WebAssembly.instantiateStreaming(fetch(url))).instance.exports;';
const ADDING = script(`${LOAD}
const { add } = await benchmark.startup('add', () => load(new URL('dist/a b.wasm', import.meta.url)));
benchmark('add', () => add(1, 2), { checksum: true });`);

test(
  "Emscripten's ES and CommonJS output runs with its data and its threads",
  { skip },
  async () => {
    const folder = scratch({
      'number.txt': '42',
      'lib.c': `#include <emscripten.h>
#include <pthread.h>
#include <stdio.h>
EMSCRIPTEN_KEEPALIVE int number(void) { int n = 0; FILE* f = fopen("number.txt", "r"); fscanf(f, "%d", &n); fclose(f); return n; }
static void* seven(void* unused) { return (void*)7; }
EMSCRIPTEN_KEEPALIVE int joined(void) { pthread_t t; void* r; pthread_create(&t, 0, seven, 0); pthread_join(t, &r); return (int)r; }`,
      'build.sh': `set -e; mkdir dist
emcc -O1 lib.c -o dist/es.mjs --preload-file number.txt
emcc -O1 lib.c -o dist/common.cjs -sMODULARIZE --preload-file number.txt
emcc -O1 lib.c -o dist/es_pool.mjs -pthread -sPTHREAD_POOL_SIZE=2
emcc -O1 lib.c -o dist/common_pool.cjs -sMODULARIZE -sEXPORT_NAME=create -pthread -sPTHREAD_POOL_SIZE=2`,
      'bench.mjs': script(`import es from './dist/es.mjs';
import common from './dist/common.cjs';
for (const [name, create] of Object.entries({ es, common }))
  benchmark(name, (module) => module._number(), { setup: () => create(), checksum: true });`),
      'pool.mjs': script(`import es from './dist/es_pool.mjs';
import common from './dist/common_pool.cjs';
for (const [name, create] of Object.entries({ es, common }))
  benchmark(name + '/pool', (module) => module._joined(), { setup: () => create(), checksum: true });`),
    });
    const before = digestTree(folder, ['.']);
    const { stderr, column } = await run(folder, ENGINES, ['pool.mjs', '--make', 'sh build.sh']);
    for (const name of ['es', 'common']) {
      assert.deepEqual(
        column(name, 'checksum'),
        Array(4).fill(hex(42)),
        stderr + column(name, 'message'),
      );
      assert.deepEqual(
        column(`${name}/pool`, 'checksum'),
        [hex(7), '', hex(7), hex(7)],
        `${column(`${name}/pool`, 'message')}`,
      );
      assert.equal(column(`${name}/pool`, 'status')[1], 'skipped');
    }
    assert.equal(digestTree(folder, ['.']), before);
  },
);

test(
  'a bare module is fetched or imported, and a package gives each engine its own',
  { skip },
  async () => {
    const folder = scratch({
      'dist/a b.wasm': adder(),
      'dist/other.wasm': adder(5),
      'node_modules/two/package.json':
        '{"exports": {"browser": "./web.mjs", "default": "./node.cjs"}}',
      'node_modules/two/web.mjs':
        'export default await (await fetch(new URL("two.txt", import.meta.url))).text();',
      'node_modules/two/node.cjs':
        'module.exports = require("fs").readFileSync(__dirname + "/two.data", "utf8");',
      'node_modules/two/two.txt': '2',
      'node_modules/two/two.data': '2',
      'bench.mjs': `${ADDING}
import two from 'two';
import * as other from './dist/other.wasm';
export const unused = 1;
benchmark('both', async () => other.add(1, Number(two)), { checksum: true, bytes: 8 });`,
    });
    const { status, stderr, column } = await run(folder, ENGINES, [
      '--filter',
      '^(add|both|startup/add)$',
    ]);
    assert.equal(status, 0, stderr + column('both', 'message'));
    assert.deepEqual(column('add', 'checksum'), Array(4).fill(hex(3)));
    assert.deepEqual(column('both', 'checksum'), Array(4).fill(hex(8)));
    assert.deepEqual(column('startup/add', 'status'), Array(4).fill('ok'));
  },
);

test(
  'a bundle holds only the files that are named, and runs as bench.js and as a page',
  { skip },
  async (t) => {
    const secrets = { '.env': 'x', 'notes.txt': 'x', 'dist/unused.wasm': adder() };
    const folder = scratch({
      ...secrets,
      'dist/a b.wasm': adder(),
      'more/in.txt': '',
      'bench.mjs': `${ADDING} // '.env'`,
    });
    const bundle = scratch();
    const built = await twintick(['build', 'bench.mjs', '--data', 'more', '-o', bundle], {
      cwd: folder,
    });
    assert.equal(built.status, 0, built.stderr);
    assert.deepEqual(listFiles(path.join(bundle, 'wasm/bench.files'), ''), [
      'dist/a b.wasm',
      'more/in.txt',
      'twintick-folder',
    ]);
    fs.rmSync(path.join(folder, 'dist'), { recursive: true });

    const args = ['--format', 'csv', '--filter', '^(startup/)?add$', ...BRIEFLY];
    const summary = (text) => rowsOf(text).map((row) => `${row.status} ${row.checksum}`);
    const expected = ['ok ', `ok ${hex(3)}`];
    assert.deepEqual(
      summary((await start(path.join(bundle, 'bench.js'), args).ended).stdout),
      expected,
    );
    const [server, browser] = [await serveFolder(bundle), await startBrowser('chromium')];
    t.after(() => (server.close(), browser.close()));
    const tab = await Tab.open(browser, server.url + running(...args));
    assert.equal(await tab.settled(), 'done');
    assert.deepEqual(summary(await tab.text('#report')), expected);
  },
);

test('the example stands beside its C++', async () => {
  const args = ['codec_bench.cpp', '--make', './build.sh', '--filter', 'encode'];
  const example = path.join(packageRoot, 'examples/javascript');
  const { status, stderr, column } = await run(example, 'native,node', args);
  assert.equal(status, 0, stderr);
  assert.deepEqual(column('encode/wasm', 'build'), ['cpp', 'cpp', 'js']);
  assert.deepEqual(column('encode/wasm', 'status'), ['ok', 'ok', 'ok']);
  assert.equal(column('encode/js', 'checksum')[2], column('encode/wasm', 'checksum')[2]);
});

test('a list has the rows of a script, and of the C++ beside it', async () => {
  const cwd = scratch({
    'bench.mjs': `#!/usr/bin/env node\r\n${script("benchmark('é', Date);")}`,
    'other.cpp': '#include <twintick/twintick.h>\nTWINTICK_BENCHMARK("c", [](auto&) {});',
  });
  const list = async (...sources) =>
    (await twintick(['run', ...sources, '--list'], { cwd })).stdout;
  assert.equal(await list('bench.mjs'), 'é\n');
  assert.equal(await list('bench.mjs', 'other.cpp'), 'c\né\n');
});

test('a revision borrows packages, but never a build or another version', async () => {
  const { folder, commit } = repository();
  const manifest = (version) => ({ 'package.json': `{"dependencies": {"one": "${version}"}}` });
  const first = commit({
    ...manifest('0.9.0'),
    'value.mjs': 'export default 1;',
    '.gitignore': 'node_modules\ndist\ntwintick-results',
  });
  commit(manifest('1.0.0'));
  writeFiles(folder, {
    'node_modules/one/package.json': '{"version": "1.0.0"}',
    'node_modules/one/index.js': 'module.exports = 1;',
    'value.mjs': 'export default 2;',
    'dist/value.mjs': 'export default 2;',
    'bench.mjs': script(
      "import one from 'one';\nimport value from './dist/value.mjs';\nbenchmark('sum', () => one + value, { checksum: true });",
    ),
  });
  const make = [
    '--make',
    'mkdir -p dist && cp value.mjs dist && test -f node_modules/one/index.js',
  ];
  const compare = (base, ...args) =>
    report(
      [
        'compare',
        '--base',
        base,
        'bench.mjs',
        '--targets',
        'node',
        '--rounds',
        '6',
        ...out(),
        ...args,
      ],
      folder,
    );
  assert.match(
    (await compare('HEAD')).stderr,
    /in revision 'HEAD', bench.mjs:3: Could not resolve ".\/dist\/value.mjs".*--make/,
  );
  assert.match(
    (await compare(first, ...make)).stderr,
    /needs one 0\.9\.0, but 1\.0\.0 is installed/,
  );
  const { stdout, stderr } = await compare('HEAD', ...make);
  assert.match(stdout, /checksum/, stderr);
  assert.equal(fs.readFileSync(path.join(folder, 'dist/value.mjs'), 'utf8'), 'export default 2;');
});
