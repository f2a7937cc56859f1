// A processor finishes the instruction under way before it takes an interrupt, so a sample has the
// address of the next one. On Intel's, a loop's counter would get all the time of a multiplication.

/** @import {Instruction} from '../../portable/types.js' */

/** Jumps, branches and calls, of x86, Arm and wasm. */
export const TRANSFER = /^(j|br|b\.|b |bl|cb|tb|if|call)/;

/**
 * @param {Instruction[]} code the machine code of one function
 * @returns {Map<number, number>} for a sample's address, the position of the instruction that took
 *   the time. After a jump, the one before is not known, and the sample stays.
 */
export function causesOfSamples(code) {
  const jumps = code.filter(({ text }) => TRANSFER.test(text));
  const targets = new Set(jumps.map(({ text }) => Number(/0x[\da-f]+$/.exec(text)?.[0])));
  return new Map(
    code.map(({ address }, at) => {
      const before = code[at - 1]?.text ?? 'ret';
      const stays = targets.has(address) || TRANSFER.test(before) || /^(ret|nop)/.test(before);
      return [address, stays ? at : at - 1];
    }),
  );
}
