import assert from 'node:assert/strict';
import { test } from 'node:test';
import { rowsOf } from '../support/twintick.js';
import { linesOf, reportOf, stored, validate } from './files.js';

const lines = linesOf(stored);
const csv = (content) => reportOf(content, '--format=csv');
const clean = await csv(stored);

test('a file of format 1 follows the schema, and keeps its meaning', () => {
  for (const line of lines) assert.ok(validate(JSON.parse(line)), line);
  assert.ok(!validate({ format_version: 1, created: '' }));
  assert.doesNotMatch(clean.stderr, /note/);
  assert.match(clean.stdout, /^commit,benchmark,target,ratio,ratio_low,ratio_high,finding,/);
  const curve = (name) =>
    rowsOf(clean.stdout)
      .filter(({ benchmark, target }) => benchmark.includes(name) && target === 'node')
      .map(({ ratio, finding }) => `${ratio && (+ratio).toFixed(2)} ${finding}`.trim())
      .join();
  assert.equal(curve('parse'), '1.00,1.00,1.00,1.00,1.00,1.00,1.10 step,,1.10,1.10');
  assert.match(curve('print'), /^1.00,1.00,1.01 drift,1.02 drift,1.03 drift,1.04 drift,/);
});

test('merges, editors and crashes change no figure', async () => {
  const [early, late] = [lines.slice(0, 9), lines.slice(9)];
  const conflict = ['<<<<<<< HEAD', ...late, '||||||| base', '=======', ...early, '>>>>>>> b'];
  for (const [content, note] of [
    [`\uFEFF${lines.join('\r\n')}`, /^$/],
    [[...late.toReversed(), '', ...lines, ...early].join('\n'), /^$/],
    [lines.map((line) => JSON.stringify({ later: 1, ...JSON.parse(line) })).join('\n'), /^$/],
    [conflict.join('\n'), /jsonl:1: both sides of git's conflict count/],
    [[...early, late[0].slice(0, 90), ...late, '{"for\0\0'].join('\n'), /:10: passed over 2 lines/],
  ]) {
    const run = await csv(content);
    assert.equal(run.stdout, clean.stdout);
    assert.match(run.stderr, note);
  }
});

test('a file that cannot be read is refused, with its line and the cause', async () => {
  for (const [content, cause] of [
    [`${stored}{"format_version":2}`, /:20: format_version 2 is newer than this twintick \(1\)/],
    [stored.replace('"ratios":[1.1', '"ratios":[-1'), /:4: .*ratios\[0\] is -1/],
    ['# Notes\n', /:1: not a line of a history file/],
    ['{"format_version":1,"created":"","targets":[]}', /this is no history file/],
    [Buffer.from(`\uFEFF${stored}`, 'utf16le'), /UTF-16/],
    ['', /it has no commits; measure with/],
  ]) {
    const run = await csv(content);
    assert.equal(run.status, 2);
    assert.match(run.stderr, cause);
  }
});

test('each format names the step, the drift and the gap', async () => {
  for (const format of ['table', 'md']) {
    const { stdout } = await reportOf(stored, '--format', format);
    assert.match(stdout, /parse\S*[ |]+node[ |]+step[ |]+\+10\.0%.* 6dff179d4767 =Check/);
    assert.match(stdout, /print\S*[ |]+node[ |]+drift[ |]+\+4\.1%/);
    assert.match(stdout, /Forget a header: does not build: .*oops/);
    assert.equal(stdout.includes('<img'), format === 'table');
  }
  assert.match(clean.stdout, /,"'=Check/);
  const json = await reportOf(stored, '--format=json', '--filter=parse', '--targets=node');
  const { commits, curves } = JSON.parse(json.stdout);
  assert.equal(curves.length, 1);
  assert.match(commits[curves[0].findings[0].new_commit].subject, /^=Check/);
  assert.equal(curves[0].points[6].code_bytes, 171726);
  assert.match((await reportOf(stored, '--least-step=20')).stdout, /No step of 20% or more/);
});
