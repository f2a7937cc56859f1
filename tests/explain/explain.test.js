// `twintick explain` on benchmarks whose explanation is known. Most share one build.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { before, describe, test } from 'node:test';
import { fileURLToPath, pathToFileURL } from 'node:url';
import Ajv from 'ajv/dist/2020.js';
import { split } from 'shlex';
import { BROWSERS, startBrowser, Tab, whyNo } from '../page/browsers.js';
import { repository } from '../support/repository.js';
import { scratch, writeFiles } from '../support/scratch.js';
import { rowsOf, twintick, whyNoBun } from '../support/twintick.js';

const PLANTED = fileURLToPath(new URL('planted.cpp', import.meta.url));
const SCHEMA = new URL('../../docs/results.schema.json', import.meta.url);
const CAUSES = [
  'int128',
  'long_double',
  'fma',
  'exceptions',
  'allocator',
  'javascript',
  'memcpy',
  'maths',
  'not_vectorised',
  'narrower_vectors',
  'standard_library',
  'different_code',
];
const FURTHER = ['scalar_natively', 'different_lines', 'library_script'];
const WITHOUT_CAUSE = ['shares', 'pauses', 'inlining', 'chase'];

/** Objects are kept by the working folder. */
const cwd = scratch();

async function succeed(args, folder = cwd) {
  const run = await twintick(args, { cwd: folder });
  assert.equal(run.status, 0, run.stderr);
  return run;
}

/** `rows(benchmark, target)` are those of the CSV report that have any time. */
async function explain(args, folder) {
  const saved = path.join(scratch(), 'results.json');
  const run = await succeed(['explain', '--format', 'csv', '--out', saved, ...args], folder);
  const all = rowsOf(run.stdout);
  const rows = (benchmark, target, build = '') =>
    all.filter(
      (row) =>
        row.benchmark === benchmark && row.target === target && row.build === build && +row.share,
    );
  const results = JSON.parse(fs.readFileSync(saved, 'utf8'));
  return { ...run, all, rows, saved, results };
}

const planted = (names, targets, ...more) =>
  explain([PLANTED, '--filter', `^(${names.join('|')})$`, '--targets', targets, ...more]);

const sum = (rows, column) => rows.reduce((total, row) => total + Number(row[column]), 0);
const causesIn = (rows) => [...new Set(rows.map(({ cause }) => cause).filter(Boolean))];

/** It is `within` so much, unless a busy machine has given so few samples that chance is more. */
function assertShare(rows, name, expected, within = 0.05) {
  const shown = JSON.stringify(rows, null, 1);
  const [row, ...others] = rows.filter((each) => each.function.endsWith(name));
  assert.ok(row && others.length === 0, `${name} should have one row: ${shown}`);
  const chance = 5 * Math.sqrt((expected * (1 - expected)) / sum(rows, 'samples'));
  assert.ok(Math.abs(row.share - expected) <= Math.max(within, chance), `${name}: ${shown}`);
}

function assertKnownShares({ rows }, target) {
  assertShare(rows('shares', target), 'planted::tenth', 0.1);
  assertShare(rows('shares', target), 'planted::three_tenths', 0.3);
  assertShare(rows('shares', target), 'planted::six_tenths', 0.6);
  // Set-up and pauses take a third of the time.
  assertShare(rows('pauses', target), 'planted::six_tenths', 1);
}

describe('natively and under Node', () => {
  let plain, caused;
  before(async () => {
    plain = await planted(WITHOUT_CAUSE, 'native,node', '--rounds', '1', '--asm');
    caused = await planted([...CAUSES, ...FURTHER], 'native,node', '--quick');
  });

  for (const target of ['native', 'node']) {
    test(`on ${target}, functions have their known shares, without set-up and pauses`, () => {
      assertKnownShares(plain, target);
    });

    test(`on ${target}, a function that only one compiler inlines has one row`, () => {
      assertShare(plain.rows('inlining', target), 'inlined_natively', 0.2);
      assertShare(plain.rows('inlining', target), 'inlined_under_wasm', 0.8);
    });
  }

  test('a column adds up to its median, and has nothing of the runner', () => {
    for (const { results, rows } of [plain, caused]) {
      for (const { benchmark, target, ns } of results.derived.rows.filter((row) => row.ns)) {
        const own = rows(benchmark, target);
        assert.ok(Math.abs(sum(own, 'self_ns') / ns.time - 1) < 1e-9, `${benchmark} ${target}`);
        assert.ok(Math.abs(sum(own, 'share') - 1) < 1e-9);
        for (const row of own) assert.doesNotMatch(row.function, /^_Z|twintick|^benchmark::/);
      }
    }
  });

  test('a function has its file and line', () => {
    const lines = fs.readFileSync(PLANTED, 'utf8').split('\n');
    const line = lines.findIndex((text) => text.includes('std::uint64_t six_tenths(')) + 1;
    const row = plain.rows('shares', 'node').find((each) => each.function.endsWith('six_tenths'));
    assert.equal(row.where, `planted.cpp:${line}`);
  });

  test('plain loops get no cause', () => {
    assert.deepEqual(causesIn(plain.all), []);
  });

  for (const cause of CAUSES) {
    test(`the planted cause ${cause} comes first`, (t) => {
      if (caused.all.some((row) => row.benchmark === cause && row.message === 'no AVX2'))
        return t.skip('this processor has no AVX2');
      const gap = caused.results.derived.gaps.find(({ benchmark }) => benchmark === cause);
      assert.deepEqual([gap.slow, gap.causes[0]?.cause], ['node', cause], JSON.stringify(gap));
      assert.ok(causesIn(caused.rows(cause, 'node')).includes(cause));
    });
  }

  const firstCause = (name) => {
    const gap = caused.results.derived.gaps.find(({ benchmark }) => benchmark === name);
    return { slow: gap.slow, ...gap.causes[0] };
  };

  test('other functions, or other lines, are named as the evidence', () => {
    assert.match(
      firstCause('different_code').evidence,
      /node runs \S*portable_path .* native runs \S*fast_path/,
    );
    assert.match(firstCause('different_lines').evidence, /node runs line \d+ and native runs line/);
  });

  test('a loop that only wasm vectorises is a cause, and no sign of less work', async () => {
    const { slow, cause } = firstCause('scalar_natively');
    assert.deepEqual([slow, cause], ['native', 'not_vectorised']);
    const { stdout } = await succeed(['report', caused.saved, '--filter', 'scalar_natively']);
    assert.doesNotMatch(stdout, /less work/);
  });

  test('the remedy for JavaScript depends on whose it is', () => {
    assert.match(firstCause('javascript').remedy, /EM_JS/);
    assert.match(firstCause('library_script').remedy, /^This is inside strptime/);
  });

  test('the results follow the schema, and name no folder', () => {
    const validate = new Ajv({ strict: false }).compile(JSON.parse(fs.readFileSync(SCHEMA)));
    for (const { results } of [plain, caused]) {
      assert.ok(validate(results), JSON.stringify(validate.errors));
      assert.doesNotMatch(JSON.stringify(results), /\/(tests|usr|wasm)\//);
    }
  });

  test('--asm shows machine code, wasm and what V8 made of it', async () => {
    const { stdout } = await succeed(['report', plain.saved, '--filter', 'shares']);
    assert.match(stdout, /the code of planted::\w*tenths?/);
    for (const title of [/native: planted/, /node \(wasm\): planted/, /node \(V8\): planted/])
      assert.match(stdout, title);
    assert.match(stdout, /\d\.\d% +i64\.mul/);
    assert.match(stdout, /^ *\d+\.\d% +[\da-f]+: /m);
    assert.match(stdout, /; planted\.cpp:\d+/);
    assert.doesNotMatch(JSON.stringify(plain.results), /\d\d\.select/);
  });

  test('the saved profile has each column, in nanoseconds', async () => {
    const args = ['report', plain.saved, '--filter', 'shares', '--format', 'speedscope'];
    const { shared, profiles } = JSON.parse((await succeed(args)).stdout);
    assert.deepEqual(
      profiles.map(({ name }) => name),
      ['shares on native', 'shares on node'],
    );
    for (const { samples, weights, endValue } of profiles) {
      const isHottest = (_, at) => samples[at].some((f) => /six_/.test(shared.frames[f].name));
      const hottest = weights.filter(isHottest).reduce((total, weight) => total + weight, 0);
      assert.ok(hottest > 0.4 * endValue && hottest < 0.8 * endValue);
    }
  });

  test('the HTML report draws flame graphs', { skip: whyNo('chromium') }, async (t) => {
    const args = ['report', caused.saved, '--filter', 'int128', '--format', 'html'];
    const file = path.join(scratch({ 'r.html': (await succeed(args)).stdout }), 'r.html');
    const browser = await startBrowser('chromium');
    t.after(() => browser.close());
    const tab = await Tab.open(browser, pathToFileURL(file).href);
    await tab.settled();
    const titles = await tab.texts('.flame figcaption');
    assert.deepEqual(
      titles.map((title) => title.replace(/: .*/, '')),
      ['native', 'node', 'The difference, where node takes longer than native'],
    );
    assert.match(await tab.text('.flame:last-of-type'), /__multi3/);
    await tab.page.click('.flame li');
    const shown = (box) => getComputedStyle(box, '::after').content.includes(box.title);
    assert.ok(await tab.page.$eval('.flame li', shown));
    assert.match(await tab.text('.explanation'), /128-bit multiplication/);
    await tab.close();
  });
});

test("code that stays in V8's baseline tier is told by its samples", async () => {
  const { rows } = await planted(['narrower_vectors'], 'node,cold=node --liftoff-only', '--quick');
  assert.deepEqual(causesIn(rows('narrower_vectors', 'cold')), ['baseline_tier']);
});

for (const browser of BROWSERS) {
  test(`${browser} is profiled too`, { skip: whyNo(browser) }, async () => {
    const names = ['shares', 'pauses', 'long_double'];
    const run = await planted(names, `native,${browser}`, '--rounds', '1');
    assertKnownShares(run, browser);
    assert.deepEqual(causesIn(run.rows('long_double', browser)), ['long_double']);
  });
}

/** The shares in mixes.cpp. A lambda is named by its line. */
const MIXES = {
  numbers: { 'stir<1000>': 0.25, 'stir<3000>': 0.75 },
  functions: { one: 0.1, three: 0.3, six: 0.6 },
  twice: { one: 0.4, three: 0.6 },
  nested: { three: 0.6, outer: 0.4 },
  below_a_call: { 'stir<5000>': 0.5, one: 0.1, called: 0.4 },
  types: { 'typed<Short>': 0.2, 'typed<Long>': 0.8 },
  lambdas: { '(line 75)': 0.1, '(line 76)': 0.2, '(line 77)': 0.7 },
  members: { 'operator+=': 0.4, settle: 0.6 },
  straight: { four: 0.25, twelve: 0.75 },
  branches: { rare: 0.2, 'stir<40>': 0.8 },
};

/**
 * Its parts take 20 and 60 cycles, so the few cycles by which a processor is late with a sample or
 * a mark show. An engine that moved work past the marks would be off by 0.25 or more.
 */
const STRAIGHT_ERROR = 0.15;

for (const target of ['native,node', ...BROWSERS]) {
  const skip = BROWSERS.includes(target) && whyNo(target);
  // A browser takes seconds for each profile, so it gets the kinds that depend on the engine.
  const names = BROWSERS.includes(target) ? ['numbers', 'straight'] : Object.keys(MIXES);
  test(`on ${target}, inlined functions have their known shares`, { skip }, async () => {
    const source = path.join(path.dirname(PLANTED), 'mixes.cpp');
    const filter = `^(${names.join('|')})$`;
    const { rows } = await explain([source, '--filter', filter, '--targets', target, '--quick']);
    for (const column of target.split(','))
      for (const name of names)
        for (const [part, share] of Object.entries(MIXES[name]))
          assertShare(rows(name, column), part, share, name === 'straight' ? STRAIGHT_ERROR : 0.08);
  });
}

test('--relative-to sets a benchmark against another in the same column', async () => {
  const { results } = await planted(['shares'], 'native', '--quick', '--relative-to', 'chase');
  const [{ benchmark, slow, fast }, ...others] = results.derived.gaps;
  assert.deepEqual([benchmark, slow, fast, others], ['shares', 'native', 'chase on native', []]);
});

test('a target that cannot be profiled says why', { skip: whyNoBun }, async () => {
  const { all, rows } = await planted(['chase'], 'native,bun', '--quick');
  assert.match(all.find(({ target }) => target === 'bun').message, /Bun's profiler/);
  assertShare(rows('chase', 'native'), 'chase', 1);
});

test("a built-in fiber's time under wasm is Asyncify's", async () => {
  const name = 'yield/fiber/1/100';
  const { rows } = await explain(['--filter', `^${name}$`, '--targets', 'native,node', '--quick']);
  assert.ok(causesIn(rows(name, 'node')).includes('asyncify'));
  assert.ok(!causesIn(rows(name, 'node')).includes('different_code'));
});

test('run ends with a command that explains its worst row', async () => {
  const filter = ['--filter', '^(chase|long_double)$', '--targets', 'native,node'];
  const { stderr } = await succeed(['run', PLANTED, '--quick', ...filter]);
  const [, command] = /: twintick (explain .*)\n$/.exec(stderr) ?? assert.fail(stderr);
  const profile = path.join(scratch(), 'profile.json');
  const { stdout } = await succeed([...split(command), '--quick', '--profile', profile]);
  assert.match(stdout, /% of the gap is long double in software/);
  assert.doesNotMatch(stdout, /chase/);
  assert.equal(JSON.parse(fs.readFileSync(profile)).profiles.length, 2);
});

test('explain refuses what it cannot do', async () => {
  for (const [args, message] of [
    [['--targets', 'native'], /choose with --filter/],
    [['--base', 'main', '--build', 'a='], /only one of --build, --base and --old/],
    [['--profile', PLANTED], /--profile .*planted\.cpp/],
  ]) {
    const { status, stderr } = await twintick(['explain', PLANTED, ...args], { cwd });
    assert.equal(status, 2, stderr);
    assert.match(stderr, message);
  }
});

test("compare's last line explains a regression", async () => {
  const source = (more) => `#include <twintick/twintick.h>
static volatile unsigned steps = 1000;
static unsigned hash(unsigned x) {
  for (unsigned left = steps; left > 0; --left) x = (x ^ x >> 7) * 69069;
  return x;
}
[[maybe_unused]] static unsigned validate(unsigned x) {
  for (unsigned left = 3 * steps; left > 0; --left) x = (x ^ x >> 9) * 69069;
  return x;
}
static void work(twintick::State& state) {
  unsigned x = 1;
  for (auto _ : state) x = ${more}(hash(x));
  twintick::keep(x);
}
TWINTICK_BENCHMARK("it's (slow)", work);
`;
  const { folder, commit } = repository();
  commit({ 'work.cpp': source('') });
  writeFiles(folder, { 'work.cpp': source('validate') });
  const args = ['compare', '--base', 'HEAD', 'work.cpp', '--targets', 'native'];
  const { stderr } = await twintick(args, { cwd: folder });
  const [, command] = /: twintick explain (.*)\n$/.exec(stderr) ?? assert.fail(stderr);
  const { all, rows } = await explain([...split(command), '--rounds', '1'], folder);
  assert.equal(all[0].function, 'validate');
  assertShare(rows("it's (slow)", 'native', 'new'), 'validate', 0.75);
  assertShare(rows("it's (slow)", 'native', 'old'), 'hash', 1);
});
