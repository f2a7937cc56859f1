// Which instruction a sample counts for.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Profile } from '../../shell/profile/profile.js';
import { causesOfSamples } from '../../shell/profile/skid.js';

const codeOf = (texts) => texts.map((text, address) => ({ address, text }));

test('a sample goes one instruction back, but not across a jump', () => {
  const x86 = ['xor eax, eax', 'shr rcx, 0x1d', 'imul rbx, rbp', 'sub edx, 0x1', 'jne 0x1', 'ret'];
  assert.deepEqual([...causesOfSamples(codeOf(x86)).values()], [0, 1, 1, 2, 3, 5]);
  const arm = ['mov x0, #0x0', 'bl 0x900', 'mul x0, x0, x1', 'tbz w0, #0x1, 0x4', 'ret'];
  assert.deepEqual([...causesOfSamples(codeOf(arm)).values()], [0, 0, 2, 2, 4]);
});

test("a loop's counter does not get the time of the inlined multiplication before it", () => {
  const profile = new Profile(true);
  const [caller, loop] = ['caller', 'loop'].map((name) => profile.frame({ name }));
  const step = profile.frame({ name: 'step', inlined: true });
  const counting = [{ frame: loop, line: 5 }];
  const stepping = [
    { frame: loop, line: 6 },
    { frame: step, line: 2 },
  ];
  const steps = codeOf(['imul rbx, rbp', 'sub edx, 0x1', 'jne 0x0']).map((instruction, at) => ({
    instruction,
    places: at === 0 ? stepping : counting,
  }));
  profile.addSample([{ frame: caller, line: 9 }, ...counting], 1);
  profile.undoSkid(loop, steps);
  assert.deepEqual(profile.stacks, [
    { frames: [caller, loop, step], lines: [9, 6, 2], samples: 1, address: 0 },
  ]);
});
