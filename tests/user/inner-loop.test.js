import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { originalOffsets, separateLoops } from '../../portable/loop-edges.js';
import { presentEmscripten } from '../../shell/toolchain/emscripten.js';
import { build, fixture, measure, TARGETS } from './suite.js';

const INCLUDE = fileURLToPath(new URL('../../include', import.meta.url));

/** For each function, the size of its shortest loop, its memory operands and its alignment. */
function innerLoops(state, level) {
  const flags = ['-std=c++17', level, '-falign-loops=32', `-I${INCLUDE}`, `-DSTATE=${state}`];
  const assembly = execFileSync('g++', [...flags, '-S', '-o-', fixture('inner_loops.cpp')]);
  const loops = {};
  for (const [, name, text] of `${assembly}`.matchAll(/^(loop_\w+):$(.*?)\.size/gms)) {
    const found = [...text.matchAll(/(?=^(\.L\d+):$(.*?^\tj\w+\t\1$))/gms)].map((match) => {
      const lines = match[2].split('\n').filter((line) => /^\t[a-z]/.test(line));
      return {
        instructions: lines.length,
        memoryOperands: lines.filter((line) => line.includes('(') && !/^\tlea/.test(line)).length,
        aligned: /\.p2align 5\n(\t\.p2align.*\n)*$/.test(text.slice(0, match.index)),
      };
    });
    loops[name] = found.sort((a, b) => a.instructions - b.instructions)[0];
  }
  return loops;
}

const STATES = ['twintick::State', 'benchmark::State'];
const ON_X86 = { skip: process.arch !== 'x64' };

test('slicing adds nothing to an inner loop', ON_X86, () => {
  const unsliced = innerLoops('Unsliced', '-O3');
  assert.equal(Object.keys(unsliced).length, 6);
  assert.deepEqual(unsliced.loop_bare, { instructions: 2, memoryOperands: 0, aligned: true });
  for (const state of STATES) assert.deepEqual(innerLoops(state, '-O3'), unsliced);
});

test('GCC keeps many values in registers at -Os too', ON_X86, () => {
  for (const state of STATES)
    assert.equal(innerLoops(state, '-Os').loop_integers.memoryOperands, 0, state);
});

// Only timing shows where an engine keeps a value. On the stack, this one takes over twice as long.
test('values come through slices whole, and as fast as through a plain loop', async () => {
  const bundle = await build([fixture('short_loops.cpp')], { flags: ['-Os'] });
  const run = await measure(bundle, TARGETS, ['--rounds', '2']);
  const { measurements } = JSON.parse(fs.readFileSync(run.saved, 'utf8'));
  for (const { benchmark, target, rounds } of measurements) {
    run.measured(benchmark, target);
    assert.equal(Boolean(rounds[0].sliced), benchmark !== 'plain');
  }
  for (const target of TARGETS) {
    const [plain, ...loops] = ['plain', 'ours', 'google'].map((name) =>
      Number(run.measured(name, target).min_ns),
    );
    assert.ok(Math.max(...loops) < 1.7 * plain, `${target}: ${loops} ns against ${plain}`);
  }
});

test("Clang's wasm has an inner loop that neither calls nor stores", () => {
  const { root, env } = presentEmscripten();
  const flags = ['-std=c++17', '-Os', `-I${INCLUDE}`, '-S', '-o-', fixture('inner_loops.cpp')];
  const assembly = `${execFileSync(path.join(root, 'em++'), flags, { env })}`;
  const [text] = /^loop_writes_global:.*?end_function/ms.exec(assembly);
  const [, inner] = /^\tloop.*^\tloop(.*?)^\tend_loop/ms.exec(text) ?? assert.fail(text);
  assert.match(inner, /i32\.mul/);
  assert.doesNotMatch(inner, /call|load|store/);
});

/** A module of a function with these instructions, two i32 parameters and an f64, and an empty one. */
function moduleOf(...instructions) {
  const sized = (...bytes) => [bytes.length, ...bytes];
  return new Uint8Array([
    ...[0, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
    ...[1, ...sized(1, 0x60, 2, 0x7f, 0x7f, 0)],
    ...[3, ...sized(2, 0, 0)],
    ...[10, ...sized(2, ...sized(1, 1, 0x7c, ...instructions.flat(), 0x0b), ...sized(0, 0x0b))],
  ]);
}

test('only live locals are copied at a mark, and later places can be traced back', () => {
  const mark = [0x42, 0xe5, 0xce, 0x91, 0xab, 0x86, 0xee, 0x9a, 0xba, 0xf4, 0x00, 0x1a];
  // Local 0 is read in the loop's next turn and 2 after the loop, while 1 is set before it is read.
  const before = [0x03, 0x40, 0x20, 0, 0x21, 1];
  const looksLikeReads = [0x43, 0x20, 1, 0x20, 1, 0x1a];
  const after = [...looksLikeReads, 0x41, 0, 0x22, 1, 0x20, 1, 0x6a, 0x0d, 0, 0x0b, 0x20, 2, 0x1a];
  const copies = [0x20, 0, 0xfd, 17, 0xfd, 27, 0, 0x21, 0, 0x20, 2, 0xfd, 20, 0xfd, 33, 0, 0x21, 2];
  const wasm = moduleOf(before, mark, after);
  const separated = separateLoops(wasm);
  assert.deepEqual(separated, moduleOf(before, copies, mark, after));
  assert.equal(originalOffsets(wasm)(separated.length - 2), wasm.length - 2);
  assert.equal(originalOffsets(wasm)(wasm.indexOf(0x7c)), wasm.indexOf(0x7c));
  const cut = wasm.subarray(0, -6);
  assert.deepEqual(separateLoops(cut), cut);
});
