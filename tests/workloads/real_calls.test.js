import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { test } from 'node:test';
import { builtInBundle } from '../../shell/builders/index.js';
import { toolchainFor } from '../../shell/toolchain/toolchain.js';
import { rowsOf, twintick } from '../support/twintick.js';

const bundle = await builtInBundle({
  suites: ['ffis', 'bits'],
  variants: ['native', 'plain'],
  log: console.error,
});
const { compiler, env } = await toolchainFor('plain', console.error);
const output = (program, args) =>
  execFileSync(program, args, { encoding: 'utf8', env, maxBuffer: 2 ** 28, stdio: 'pipe' });

/** The functions of a built module, which has no names, as text. */
function functionsOf(suite) {
  const binaryen = output(path.join(path.dirname(compiler[0]), 'em-config'), ['BINARYEN_ROOT']);
  const module = path.join(bundle, 'wasm', `${suite}.plain.wasm`);
  const text = output(path.join(binaryen.trim(), 'bin', 'wasm-dis'), ['--all-features', module]);
  return [...text.matchAll(/^ \(func (\S+).*?^ \)$/gms)].map(([body, name]) => ({ name, body }));
}

/** Ballast is 256 stores in a row, of a constant or a local to a constant address. */
const BALLAST =
  /(?:\(i32\.store\s+\(i32\.const \d+\)\s+\((?:i32\.const|local\.get) \S+\)\s+\)\s+){250}/;

const loopsIn = (body) => [...body.matchAll(/^( +)\(loop .*?^\1\)$/gms)].map(([loop]) => loop);

/** For each function with ballast, how many functions call it directly from a loop. */
function loopingCallers(suite) {
  const functions = functionsOf(suite);
  const callees = functions.filter(({ body }) => BALLAST.test(body));
  for (const { body } of callees) {
    assert.doesNotMatch(body, /\(loop /, 'a callee was inlined into a loop');
  }
  return callees.map(({ name }) => {
    const calls = (loop) => loop.includes(`(call ${name}\n`);
    return functions.filter(({ body }) => body.includes(name) && loopsIn(body).some(calls)).length;
  });
}

test('the built ffis module keeps every callee apart, and calls two directly', () => {
  const callers = loopingCallers('ffis');
  // Direct, stateless, eight mixed targets, virtual, std::function and four exports.
  assert.equal(callers.length, 16);
  assert.equal(callers.filter((count) => count > 0).length, 2);
});

test('in the built bits module every scan calls the one visitor', () => {
  const callers = loopingCallers('bits');
  assert.equal(callers.length, 1);
  // Two plain scans, and the word scans of two instruction sets.
  assert.ok(callers[0] >= 4, `only ${callers[0]} functions call the visitor`);
});

/** How many calls the loops of a function of the native program hold. */
function callsInLoops(listing, name) {
  const [body] = listing.match(new RegExp(`^\\w+ <[^\\n]*::${name}\\([^\\n]*\\)>:$.*?^$`, 'ms'));
  const addresses = (pattern) =>
    [...body.matchAll(pattern)].map((match) => match.slice(1).map((hex) => parseInt(hex, 16)));
  const loops = addresses(/^ +(\w+):\s+j(?!mp)\w+ +(\w+) /gm).filter(([from, to]) => to < from);
  assert.notEqual(loops.length, 0, `${name} has no loop`);
  const looped = ([at]) => loops.some(([from, to]) => to <= at && at < from);
  return addresses(/^ +(\w+):\s+call/gm).filter(looped).length;
}

// A native call can take as few as three cycles, which timing cannot tell from a busy processor.
test('natively each kind of call is in its loop', { skip: process.arch !== 'x64' }, () => {
  const listing = output('objdump', ['-dC', '--no-show-raw-insn', path.join(bundle, 'bench_ffis')]);
  const calls = ['inline', 'direct', 'stateless', 'pointer'].map((kind) =>
    callsInLoops(listing, `time_${kind}`),
  );
  assert.deepEqual(calls, [0, 1, 1, 1]);
});

test('on every engine a direct call and one through a pointer cost clearly more than none', async () => {
  const targets = ['node', 'chromium', 'firefox'];
  const { status, stdout, stderr } = await twintick([
    ...['run', bundle, '--targets', targets.join(), '--rounds', '3', '--format', 'csv'],
    ...['--filter', '^ffi/(inline|direct|stateless|pointer)$'],
  ]);
  assert.equal(status, 0, stderr);
  const rows = rowsOf(stdout);
  for (const target of targets) {
    // The fastest sample, which a busy machine disturbs least.
    const cost = (call) =>
      Number(rows.find((row) => row.target === target && row.benchmark === `ffi/${call}`).min_ns);
    for (const call of ['direct', 'stateless', 'pointer']) {
      assert.ok(
        cost('inline') > 0 && cost(call) > 1.4 * cost('inline'),
        `${target}: ${call} takes ${cost(call)} ns, inline ${cost('inline')} ns`,
      );
    }
  }
});
