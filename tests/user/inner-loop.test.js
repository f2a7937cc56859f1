import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { fixture } from './suite.js';

const INCLUDE = fileURLToPath(new URL('../../include', import.meta.url));

/** For each function, the size of its shortest loop, its memory operands and its alignment. */
function innerLoops(state) {
  const flags = ['-std=c++17', '-O3', '-falign-loops=32', `-I${INCLUDE}`, `-DSTATE=${state}`];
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

test('slicing adds nothing to an inner loop', { skip: process.arch !== 'x64' }, () => {
  const unsliced = innerLoops('Unsliced');
  assert.equal(Object.keys(unsliced).length, 5);
  assert.deepEqual(unsliced.loop_bare, { instructions: 2, memoryOperands: 0, aligned: true });
  assert.deepEqual(innerLoops('twintick::State'), unsliced);
  assert.deepEqual(innerLoops('benchmark::State'), unsliced);
});
