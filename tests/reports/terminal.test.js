import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { stripVTControlCharacters } from 'node:util';
import { join } from 'shlex';
import { builtInBundle } from '../../shell/builders/index.js';
import { scratch } from '../support/scratch.js';
import { start, TWINTICK } from '../support/twintick.js';
import { fixturePath } from './files.js';

const USUAL = { TERM: 'xterm', NO_COLOR: '', COLUMNS: '' };

/** What a command shows in a real terminal of that many columns. */
function inTerminal(command, columns, env, cwd) {
  const line = `stty cols ${columns}; ${join(command)}`;
  const options = { cwd, env: { ...process.env, ...USUAL, ...env }, encoding: 'utf8' };
  return execFileSync('script', ['-qc', line, '/dev/null'], options).replaceAll('\r\n', '\n');
}

const widest = (text) => Math.max(...text.split('\n').map((line) => line.length));

const bundle = await builtInBundle({ suites: ['ffis'], variants: ['native', 'plain'], log() {} });
const programs = {
  twintick: [process.execPath, TWINTICK],
  'bench.js': [process.execPath, path.join(bundle, 'bench.js')],
  'a native program': [path.join(bundle, 'bench_ffis')],
};

for (const [name, program] of Object.entries(programs)) {
  test(`${name} fits a terminal and colours it, unless told not to; a pipe gets plain text`, async () => {
    const report = [...program, 'report', fixturePath, '--verbose'];
    const piped = async (env) => (await start(report[0], report.slice(1), { env }).ended).stdout;
    const whole = await piped(USUAL);
    assert.equal(stripVTControlCharacters(whole), whole);
    assert.ok(widest(whole) > 60);

    const coloured = inTerminal(report, 60);
    const plain = inTerminal(report, 60, { NO_COLOR: '1' });
    assert.notEqual(coloured, plain);
    assert.equal(stripVTControlCharacters(coloured), plain);
    assert.ok(widest(plain) <= 60, plain);
    assert.equal(inTerminal(report, 60, { TERM: 'dumb' }), plain);
    assert.equal(await piped({ ...USUAL, COLUMNS: '60' }), plain);
  });
}

test('a report that is saved from a terminal is plain and unwrapped', () => {
  const folder = scratch();
  const saving = ['--benchmark_out=report.txt', '--benchmark_out_format=console'];
  const measuring = ['--filter', '^ffi/direct$', '--rounds', '1'];
  inTerminal([...programs['a native program'], ...measuring, ...saving], 50, {}, folder);
  const saved = readFileSync(path.join(folder, 'report.txt'), 'utf8');
  assert.equal(stripVTControlCharacters(saved), saved);
  assert.match(saved, /^benchmark +min +p5 +p25 +median +p75 +p95 +p99 +max +samples$/m);
});
