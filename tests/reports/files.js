import fs from 'node:fs';
import path from 'node:path';
import { builtInBundle } from '../../shell/builders/index.js';
import { packageRoot } from '../../shell/toolchain/toolchain.js';
import { scratch } from '../support/scratch.js';
import { start } from '../support/twintick.js';

export const bundle = await builtInBundle({
  suites: ['ffis', 'bits'],
  variants: ['native', 'plain'],
  log: console.error,
});
export const fixturePath = path.join(packageRoot, 'tests/fixtures/format-1.json');
export const fixture = () => JSON.parse(fs.readFileSync(fixturePath, 'utf8'));
export const formats = ['table', 'percentiles', 'csv', 'md', 'json', 'gbench'];

const folder = scratch();

/** Saves text, or a value as JSON, and returns the path. */
export function save(name, content) {
  const file = path.join(folder, name);
  fs.writeFileSync(file, typeof content === 'string' ? content : JSON.stringify(content));
  return file;
}

const inBundle = (program) => (args, options) =>
  start(path.join(bundle, program), args, options).ended;
export const native = inBundle('bench_bits');
export const wasm = inBundle('bench.js');

/** A run on one target, in which benchmark NAME takes about `times[NAME]` ns. */
export function madeRun(times, { rounds = 10, samples = 10 } = {}) {
  const round = (ns, index) => ({
    index,
    clock_step_ns: 10,
    samples: {
      iterations: Array(samples).fill(1e6),
      elapsed_ns: Array.from({ length: samples }, (_, i) => ns * (1e6 + 997.3 * ((i + index) % 7))),
    },
  });
  return {
    format_version: 1,
    targets: [{ name: 'native' }],
    benchmarks: Object.keys(times).map((name) => ({ name })),
    measurements: Object.entries(times).map(([benchmark, ns]) => ({
      benchmark,
      target: 'native',
      status: 'ok',
      rounds: Array.from({ length: rounds }, (_, index) => round(ns, index)),
    })),
  };
}
