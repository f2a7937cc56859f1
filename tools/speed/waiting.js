// How long people wait for twintick itself. Each figure is taken on this checkout, and on an earlier
// one if that is given.

import fs from 'node:fs';
import path from 'node:path';
import { log } from '../../shell/terminal/text.js';
import { nativeCompiler } from '../../shell/toolchain/native-compiler.js';
import { toolchainFor } from '../../shell/toolchain/toolchain.js';
import { inCheckout, median, scratch, timed } from '../command.js';

/** @import {Figure} from './main.js' */

/**
 * A checkout to measure.
 * @typedef {{root: string, env: NodeJS.ProcessEnv}} Subject
 */

const REPEATS = 5;
const SORT = fs.readFileSync(inCheckout('examples/single-file/sort.cpp'), 'utf8');
const TEN_LINES = `#include <twintick/twintick.h>

static void add(twintick::State& state) {
  unsigned sum = 1;
  for (auto _ : state) {
    sum += 3;
    twintick::keep(sum);
  }
}
TWINTICK_BENCHMARK("add", add);
`;
/** The example's headers and its work, without twintick. */
const LIKE_SORT = `#include <algorithm>
#include <cstdint>
#include <random>
#include <vector>

std::uint32_t sort_integers(std::size_t count) {
  std::vector<std::uint32_t> input(count);
  std::generate(input.begin(), input.end(), std::mt19937(1));
  std::vector<std::uint32_t> sorted = input;
  std::sort(sorted.begin(), sorted.end());
  return sorted[sorted.size() / 2];
}
int main() {}
`;

/** @param {number} value */
export const seconds = (value) => `${value.toFixed(value < 10 ? 2 : 0)} s`;

const newFolder = () => fs.mkdtempSync(path.join(scratch, 'part-'));

/** @param {() => number} take */
const typical = (take) => median(Array.from({ length: REPEATS }, take));

/**
 * @param {Subject} subject
 * @param {string[]} args
 */
function twintick({ root, env }, ...args) {
  return timed([process.execPath, path.join(root, 'shell/twintick.js'), ...args], { env });
}

/**
 * @param {Subject} subject
 * @returns {Subject} a fresh clone of what it has committed, with an empty cache
 */
function freshClone(subject) {
  const folder = newFolder();
  const root = path.join(folder, 'clone');
  timed(['git', 'clone', subject.root, root]);
  // A compiler cache would not be empty.
  const fresh = { TWINTICK_CACHE: path.join(folder, 'cache'), CCACHE_DISABLE: '1' };
  return { ...subject, root, env: { ...subject.env, ...fresh } };
}

/**
 * @param {Subject} subject
 * @returns {Iterable<Figure>}
 */
export function* setUpFigures(subject) {
  const { root, env } = freshClone(subject);
  const build = () => seconds(timed(['npm', 'run', 'build'], { cwd: root, env }).seconds);
  yield ['npm run build, from a fresh clone and an empty cache', build(), "half the release's"];
  yield ['the same again', build(), 'redoes nothing'];
}

/**
 * @param {Subject} subject
 * @returns {Iterable<Figure>}
 */
export function* oneRowFigures(subject) {
  const { root, env } = freshClone(subject);
  const row = ['--filter', '^ffi/direct$', '--targets', 'native,node'];
  const run = timed(['npm', 'start', '--', ...row], { cwd: root, env });
  const trees = fs.readdirSync(path.join(root, 'build-trees'));
  const files = trees.flatMap((tree) => fs.readdirSync(path.join(root, 'build-trees', tree)));
  const programs = files.filter((name) => /^bench_\w+$|^\w+\.\w+\.wasm$/.test(name));
  yield [
    'npm start for one row on native and Node, from an empty cache',
    `${seconds(run.seconds)}, built ${programs.join(' ')}`,
    'one suite, no variant but plain',
  ];
}

/**
 * @param {Subject} subject
 * @returns {Iterable<Figure>}
 */
export function* firstTableFigures(subject) {
  const { root, env } = freshClone(subject);
  const file = ['examples/single-file/sort.cpp', '--quick', '--targets', 'native,node'];
  const run = timed(['npm', 'start', '--', ...file], { cwd: root, env });
  yield [
    "a file's table on native and Node, from a fresh clone and an empty cache",
    seconds(run.seconds),
    "half the release's",
  ];
}

/**
 * @param {Subject} subject
 * @returns {Iterable<Figure>}
 */
export function* installedFigures(subject) {
  const cwd = newFolder();
  timed(['npm', 'pack', '--pack-destination', cwd], { cwd: subject.root, env: subject.env });
  const [tarball] = fs.readdirSync(cwd);
  timed(['npm', 'install', '--prefix', cwd, '--prefer-offline', `./${tarball}`], { cwd });
  const root = path.join(cwd, 'node_modules/twintick');
  const cache = path.join(cwd, 'cache');
  const env = { ...subject.env, TWINTICK_CACHE: cache, CCACHE_DISABLE: '1' };
  const time = (/** @type {string[]} */ ...args) =>
    seconds(twintick({ ...subject, root, env }, ...args).seconds);

  const from = 'from the tarball and an empty cache';
  yield [`${from}: --help`, time('--help'), '2 s'];
  yield ['then doctor', time('doctor'), '2 s'];
  yield ['then run --help', time('run', '--help'), '2 s'];
  yield ['then report', time('report', inCheckout('tests/fixtures/format-1.json')), '2 s'];
  fs.rmSync(cache, { recursive: true, force: true });
  const sort = path.join(root, 'examples/single-file/sort.cpp');
  const table = time('run', sort, '--targets', 'native');
  const toolchain = path.join(cache, 'toolchain');
  const installed = fs.existsSync(toolchain) ? fs.readdirSync(toolchain) : [];
  yield [
    `${from}: a file's native table`,
    `${table}, installed ${installed.map((name) => name.split('-')[0]).join(' ') || 'nothing'}`,
    '45 s, no Emscripten',
  ];
}

/** What the two compilers take, one after the other, for a file like the example. */
async function bareCompilersSeconds() {
  fs.writeFileSync(path.join(scratch, 'like.cpp'), LIKE_SORT);
  const { compiler, env } = await toolchainFor('plain', log);
  const native = [...nativeCompiler().command, '-O3', 'like.cpp', '-o', 'like'];
  const wasm = [...compiler, '-O3', '-Wno-version-check', 'like.cpp', '-o', 'like.js'];
  return typical(() => timed(native).seconds + timed(wasm, { env }).seconds);
}

/**
 * Runs of the example on native and Node, each of which returns its seconds.
 * @param {Subject} subject
 */
function editor(subject) {
  const file = path.join(newFolder(), 'sort.cpp');
  const run = (/** @type {string[]} */ ...args) =>
    twintick(subject, 'run', file, '--targets', 'native,node', '--out', 'edit.json', ...args)
      .seconds;
  const afterEdit = (/** @type {string[]} */ ...args) => {
    // No cache has seen this program.
    fs.writeFileSync(file, SORT.replace('mt19937(1)', `mt19937(${Date.now() % 1e9})`));
    return run(...args);
  };
  return { run, afterEdit };
}

/**
 * The checkouts take turns, since the machine's speed swings by more than they differ.
 * @param {Subject[]} subjects this checkout, and perhaps the release
 * @returns {Iterable<Figure>}
 */
export function* quickFigures(subjects) {
  const editors = subjects.map(editor);
  const takeTurns = () => editors.map(({ afterEdit }) => afterEdit('--quick'));
  takeTurns();
  const turns = Array.from({ length: 2 * REPEATS + 1 }, takeTurns);
  const ratio = median(turns.map(([ours, theirs]) => ours / theirs));
  yield [
    'from an edit to the table of --quick',
    seconds(median(turns.map(([ours]) => ours))) +
      (subjects.length > 1 ? `, ${ratio.toFixed(2)} of the release's` : ''),
    "0.7 of the release's",
  ];
}

/**
 * @param {Subject} subject
 * @returns {AsyncIterable<Figure>}
 */
export async function* editFigures(subject) {
  const { run, afterEdit } = editor(subject);
  // The least that needs both builds.
  const oneSample = ['--rounds', '1', '--samples', '1', '--iterations', '1', '--filter', '/1000$'];
  afterEdit(...oneSample);
  const bare = await bareCompilersSeconds();
  const unchanged = typical(() => run(...oneSample));
  const build = typical(() => afterEdit(...oneSample)) - unchanged;
  yield ['one sample on native and Node, without an edit', seconds(unchanged), 'redoes nothing'];
  yield [
    'what building adds to that after an edit',
    `${seconds(build)}, ${(build / bare).toFixed(2)} times the compilers' ${seconds(bare)}`,
    '1.5 times',
  ];
  yield ['after an edit, the whole table', seconds(afterEdit()), '30 s'];
}

/**
 * @param {Subject} subject
 * @returns {Iterable<Figure>}
 */
export function* sizeFigures(subject) {
  const folder = newFolder();
  const [source, bundle] = ['add.cpp', 'out'].map((name) => path.join(folder, name));
  fs.writeFileSync(source, TEN_LINES);
  twintick(subject, 'build', source, '-o', bundle);
  const { size } = fs.statSync(path.join(bundle, 'wasm/add.plain.wasm'));
  yield ["a ten-line suite's wasm module", `${(size / 1000).toFixed(0)} kB`, '120 kB'];
}

/**
 * @param {Subject} subject
 * @returns {Iterable<Figure>}
 */
export function* defaultRunFigures(subject) {
  // Builds what the run needs, so that only the run is timed.
  twintick(subject, 'run', '--targets', 'native,node', '--rounds', '1', '--samples', '1');
  yield [
    'the default run',
    seconds(twintick(subject, 'run', '--out', 'default.json').seconds),
    "0.6 of the release's",
  ];
}
