import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { buildSuite } from '../../shell/builders/index.js';
import { scratch } from '../support/scratch.js';
import { rowsOf, twintick } from '../support/twintick.js';

export const TARGETS = ['native', 'node', 'chromium', 'firefox'];

export function fixture(name) {
  return fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));
}

export function build(sources, options = {}) {
  return buildSuite({ sources, log() {}, ...options });
}

/** One round under `twintick run`. `row(name, target)` finds a row of its CSV report. */
export async function measure(bundle, targets, args) {
  const saved = path.join(scratch(), 'results.json');
  const options = ['--targets', targets.join(), '--format', 'csv', '--out', saved];
  const run = await twintick(['run', bundle, '--rounds', '1', ...options, ...args]);
  assert.ok([0, 1].includes(run.status), `status ${run.status}:\n${run.stderr}`);
  const rows = rowsOf(run.stdout);
  const row = (name, target) =>
    rows.find((each) => each.benchmark === name && each.target === target) ??
    assert.fail(`no row for ${name} on ${target}:\n${run.stdout}`);
  const measured = (name, target) => {
    const found = row(name, target);
    assert.equal(found.status, 'ok', `${name} on ${target}: ${found.message}`);
    return found;
  };
  const failed = (name, target, cause) => {
    const found = row(name, target);
    assert.deepEqual([found.status, found.median_ns], ['error', ''], `${name} on ${target}`);
    assert.match(found.message, cause, `${name} on ${target}: ${found.message}`);
  };
  return { ...run, saved, rows, row, measured, failed };
}

export const savedMeasurements = (file) => JSON.parse(fs.readFileSync(file, 'utf8')).measurements;

/** Its samples add up to at least this, and are many short ones. */
export function assertLasts({ benchmark, target, rounds }, seconds) {
  const samples = rounds.flatMap((round) => round.samples.elapsed_ns);
  const total = samples.reduce((sum, ns) => sum + ns) / 1e9;
  const found = `${benchmark} on ${target}: ${total} s in ${samples.length} samples`;
  assert.ok(total >= seconds && total < 2.5 * seconds && samples.length > 20, found);
}
