import assert from 'node:assert/strict';
import fs from 'node:fs';
import test from 'node:test';
import Ajv from 'ajv/dist/2020.js';
import MarkdownIt from 'markdown-it';
import { rowsOf, twintick } from '../support/twintick.js';
import { fixture, fixturePath, formats, madeRun, native, save, wasm } from './files.js';

const readDoc = (name) => fs.readFileSync(new URL(`../../docs/${name}`, import.meta.url), 'utf8');
const validate = new Ajv({ allowUnionTypes: true }).compile(
  JSON.parse(readDoc('results.schema.json')),
);
const report = async (file, format) => (await native(['report', file, '--format', format])).stdout;
const middle = (values) => {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
};

const hostile = [
  'c:\\new "x"',
  '=SUM(A1),;"',
  '<img src=x onerror=alert(1)> &amp;',
  'a|b \\| `c` **d** _e_ ~~f~~ $g$',
  '[link](x) ![i](y) @someone #1 http://a.example www.a.example :smile:',
  '# 1. é漢😀 {}',
];
const hostileRun = madeRun(Object.fromEntries(hostile.map((name) => [name, 5])));
hostileRun.notes = [...hostile, '- a', '1. b', '---', '> c', '\x1b[2J\r\nd'];
hostileRun.measurements.forEach((measurement, i) => {
  measurement.label = hostile[i];
  measurement.rounds[0].counters = [{ name: hostile[i], kind: 'plain', value: i }];
});
Object.assign(hostileRun.measurements[0], { status: 'error', message: `${hostile[0]}\nmore` });
const hostilePath = save('hostile.json', hostileRun);

test('the format 1 fixture gives the medians and ratios of its samples', async () => {
  const { status, stdout } = await twintick(['report', fixturePath, '--format', 'csv']);
  assert.equal(status, 0);
  const { measurements } = fixture();
  const timesOf = (benchmark, target) =>
    measurements
      .find((m) => m.benchmark === benchmark && m.target === target)
      .rounds.map(({ samples }) => samples.elapsed_ns.map((ns, i) => ns / samples.iterations[i]));
  const rows = rowsOf(stdout).filter((row) => row.status === 'ok');
  for (const row of rows) {
    const times = timesOf(row.benchmark, row.target).flat();
    times.sort((a, b) => a - b);
    assert.equal(Number(row.median_ns), times[Math.ceil(times.length / 2) - 1]);
  }
  const paired = rows.filter((row) => row.pairing === 'paired');
  assert.ok(paired.length > 0);
  for (const row of paired) {
    const base = timesOf(row.benchmark, 'native');
    const ratios = timesOf(row.benchmark, row.target).map((times, round) =>
      middle(times.slice(0, base[round].length).map((ns, i) => ns / base[round][i])),
    );
    assert.equal(Number(row.ratio), middle(ratios));
  }
});

test('the schema accepts what twintick writes and documents, and refuses damage', async () => {
  const example = /```json\n(.*?)```/s.exec(readDoc('reference/results.md'))[1];
  const compared = (await twintick(['compare', fixturePath, fixturePath, '--format', 'json']))
    .stdout;
  for (const text of [
    example,
    compared,
    await report(hostilePath, 'json'),
    await report(fixturePath, 'json'),
  ]) {
    assert.ok(validate(JSON.parse(text)), JSON.stringify(validate.errors));
  }
  assert.match(await report(save('example.json', example), 'table'), /sort\/64 +312 ns/);
  const damaged = madeRun({ a: 1 });
  damaged.measurements[0].rounds[0].samples.iterations[0] = 0;
  assert.equal(validate(damaged), false);
});

test('the native program and wasm print the same bytes, in any format and locale', async () => {
  const joined = await twintick([
    'report',
    fixturePath,
    hostilePath,
    fixturePath,
    '--format',
    'json',
  ]);
  const compared = await twintick(['compare', fixturePath, fixturePath, '--format', 'json']);
  const cases = [
    [save('joined.json', joined.stdout), formats],
    [save('compared.json', compared.stdout), ['table', 'csv', 'json']],
  ];
  for (const [file, wanted] of cases) {
    for (const format of wanted) {
      const args = ['report', file, '--format', format];
      const expected = (await native(args, { env: { LC_ALL: 'C' } })).stdout;
      assert.match(expected, /ffi\/direct/);
      assert.equal((await wasm(args, { env: { LC_ALL: 'de_DE.UTF-8' } })).stdout, expected, format);
      assert.equal(
        (await native(args, { env: { LC_ALL: 'de_DE.UTF-8' } })).stdout,
        expected,
        format,
      );
    }
  }
});

test("users' text comes back from CSV and JSON, and cannot steer a terminal", async () => {
  const rows = rowsOf(await report(hostilePath, 'csv'));
  assert.deepEqual(
    rows.map((row) => row.benchmark),
    hostile.with(1, `'${hostile[1]}`),
  );
  assert.equal(rows[0].message, `${hostile[0]}\nmore`);
  assert.equal(rows[2][`counter:${hostile[2]}`], '2');
  assert.deepEqual(JSON.parse(await report(hostilePath, 'json')).notes, hostileRun.notes);
  for (const format of ['table', 'percentiles']) {
    const text = await report(hostilePath, format);
    assert.ok(hostile.every((name) => text.includes(name)));
    assert.ok(!text.includes('\x1b') && !text.includes('\r'));
  }
});

test("a Markdown reader gets users' text back as text", async () => {
  const tokens = new MarkdownIt({ html: true, linkify: false }).parse(
    await report(hostilePath, 'md'),
    {},
  );
  const inline = tokens.filter((token) => token.type === 'inline').map((token) => token.children);
  assert.deepEqual(new Set(inline.flat().map((t) => t.type)), new Set(['text', 'code_inline']));
  for (const { content } of inline.flat().filter((token) => token.type === 'text')) {
    assert.doesNotMatch(content, /@someone|#1|http:|www\.|:smile:/);
  }
  const texts = inline.map((children) => children.map((token) => token.content).join(''));
  for (const note of hostileRun.notes.slice(0, -1)) assert.ok(texts.includes(note), note);
  assert.equal(texts.filter((text) => text === hostile[3]).length, 6);
});

test('gbench has a row per round, and none for a failure', async () => {
  const { status, stdout } = await twintick(['report', hostilePath, '--format', 'gbench']);
  assert.equal(status, 1);
  const { context, benchmarks: all } = JSON.parse(stdout);
  const benchmarks = all.filter((row) => row.run_type !== 'aggregate');
  assert.deepEqual(context.caches, []);
  assert.match(context.cpu_time_note, /repeats real_time/);
  assert.deepEqual(
    benchmarks.map((row) => row.name),
    hostile.slice(1).flatMap((name) => Array(10).fill(name)),
  );
  for (const row of benchmarks) {
    assert.deepEqual(
      [row.run_name, row.run_type, row.iterations, row.time_unit, row.cpu_time],
      [row.name, 'iteration', 1e7, 'ns', row.real_time],
    );
    assert.equal(row.real_time.toFixed(1), '5.0');
  }
});

test('a file that an editor saved again reads the same', async () => {
  const reversed = (key, value) =>
    value?.constructor === Object
      ? { unknown: [[1]], ...Object.fromEntries(Object.entries(value).reverse()) }
      : value;
  const text = JSON.stringify(fixture(), reversed, '\t')
    .replace(/(\s\d+)(,?)$/gm, '$1.0$2')
    .replaceAll('\n', '\r\n');
  const again = await twintick(['report', save('again.json', `\ufeff${text}`), '--format', 'json']);
  assert.equal(again.stdout, await report(fixturePath, 'json'));
});

test('a broken file gives one line with its name and the cause, and exit 2', async () => {
  for (const [content, cause] of [
    ['', /empty/],
    [JSON.stringify(fixture()).slice(0, 900), /cut short/],
    [{ ...fixture(), format_version: 2 }, /newer/],
    [madeRun({ a: -1 }), /elapsed_ns\[0\] is -1000000/],
    ['['.repeat(1e6), /64 levels/],
  ]) {
    for (const program of [twintick, native]) {
      const { status, stdout, stderr } = await program(['report', save('broken.json', content)]);
      assert.deepEqual([status, stdout], [2, '']);
      assert.match(stderr, /^.*broken\.json: .*\n$/);
      assert.match(stderr, cause);
    }
  }
});

test('a million samples are reported in 500 MB', async () => {
  const times = Object.fromEntries(Array.from({ length: 2000 }, (_, i) => [`b/${i}`, 1 + i / 7]));
  const file = save('million.json', madeRun(times, { rounds: 10, samples: 50 }));
  const peak = save(
    'peak.cjs',
    "process.on('exit', () => console.error(process.resourceUsage().maxRSS));",
  );
  const { stdout, stderr } = await twintick(['report', file, '--format', 'csv'], {
    env: { NODE_OPTIONS: `--require "${peak}"` },
  });
  assert.equal(
    rowsOf(stdout).reduce((sum, row) => sum + Number(row.samples), 0),
    1e6,
  );
  assert.ok(Number(stderr) > 0 && Number(stderr) < 500_000, `${stderr} kB`);
});
