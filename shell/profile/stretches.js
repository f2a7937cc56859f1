// Cuts a wasm function into stretches, each of which gets a mark. Shorter ones would place samples
// better, but each mark is a store, and too many would change where the time goes.

/** @import {Instruction} from '../../portable/types.js' */
/** @import {Place} from './profile.js' */

/**
 * An instruction, and the functions that it belongs to if it is an operation.
 * @typedef {{instruction: Instruction, places: Place[]}} Step
 */
/**
 * @typedef {object} Stretch
 * @property {number} start the address of its mark
 * @property {Step[]} operations none where the time is another function's
 * @property {{at: number, type: string}} [pin] a result of its own that is on top of the stack
 *   there, for an engine that would otherwise move its work past the marks
 */

/**
 * @typedef {object} Engine
 * @property {boolean} [showsCopies] its profiler gives `memory.copy` a frame of its own
 * @property {boolean} [reorders] it keeps no order between arithmetic and stores
 */

/** The work that a stretch has before another function, or another line, starts the next. */
const LEAST_WORK = { function: 5, line: 8 };
/** With less, it matters little if an engine moves it. */
const LEAST_PINNED_WORK = 4;

/** These take no time of their own. */
const FREE =
  /^(local\.|\w+\.const|drop|nop|block|try|loop|end|else|catch|delegate|unreachable|\.|$)/;
/** What follows these can be reached from elsewhere. */
const JOIN = /^(loop|end(?!_loop)|else|catch|delegate)/;
const BRANCH = /^(br|if)/;
const LEAVING = /^(call|return|throw|rethrow|memory\.(grow|atomic\.wait))/;
const COPY = /^memory\.(copy|fill)/;
/** Results that an engine keeps in its flags, or has in order anyway. */
const NOT_PINNED =
  /\.(eqz?|ne|[lg][te](_[su])?|\w*(load|store|atomic|_true|bitmask|extract)\S*)( |$)/;

/** @param {string} text of an instruction */
export const isOperation = (text) => !FREE.test(text);

/**
 * Roughly what it costs, against an addition.
 * @param {Step} step
 */
function workOf({ instruction: { text } }) {
  return /\.(div|rem|sqrt)/.test(text) ? 10 : /\.(mul|load)/.test(text) ? 2 : 1;
}

/** @param {Stretch} stretch */
const workIn = ({ operations }) => operations.reduce((sum, step) => sum + workOf(step), 0);

/**
 * @param {Stretch} stretch
 * @param {Step} next
 * @param {boolean} branched what follows may be skipped
 */
function endsBefore(stretch, next, branched) {
  const last = stretch.operations[stretch.operations.length - 1];
  const [one, other] = [last, next].map(({ places }) => places[places.length - 1]);
  const sameFunction = one.frame === other.frame;
  if (sameFunction && (one.line === other.line || !other.line)) return false;
  const work = Math.max(workIn(stretch), workOf(next));
  if (BRANCH.test(next.instruction.text) && !branched) return false;
  return branched || work >= (sameFunction ? LEAST_WORK.line : LEAST_WORK.function);
}

/**
 * @param {Stretch} stretch
 * @param {Map<Step, number>} ends the address after each step
 */
function pinOf(stretch, ends) {
  if (workIn(stretch) < LEAST_PINNED_WORK) return undefined;
  const last = stretch.operations.findLast(
    ({ instruction: { text } }) => /^[ifv]\d/.test(text) && !NOT_PINNED.test(text),
  );
  if (!last) return undefined;
  const [type] = last.instruction.text.split('.');
  return { at: Number(ends.get(last)), type: type.includes('x') ? 'v128' : type };
}

/**
 * @param {Step[]} steps of one function
 * @param {Engine} engine
 * @returns {Stretch[]} in order, with an empty one wherever the function is left
 */
export function stretchesOf(steps, { showsCopies, reorders }) {
  const code = steps.filter(({ instruction }) => !/^(\.|$)/.test(instruction.text));
  const ends = new Map(code.map((step, at) => [step, code[at + 1]?.instruction.address ?? 0]));
  /** @type {Stretch[]} */
  const stretches = [];
  /** The one that the next operation may join. @type {Stretch | undefined} */
  let open;
  let [start, branched] = [code[0]?.instruction.address, false];
  for (const step of code) {
    const { address, text } = step.instruction;
    const copies = COPY.test(text);
    if (step === code.at(-1) || LEAVING.test(text) || (copies && showsCopies)) {
      stretches.push({ start: address, operations: [] });
      open = undefined;
    } else if (JOIN.test(text)) {
      open = undefined;
    } else if (isOperation(text)) {
      if (!open || copies || endsBefore(open, step, branched)) {
        stretches.push((open = { start, operations: [] }));
        branched = false;
      }
      open.operations.push(step);
      branched ||= BRANCH.test(text);
      if (copies) open = undefined;
    } else continue;
    start = Number(ends.get(step));
  }
  return reorders ? stretches.map((each) => ({ ...each, pin: pinOf(each, ends) })) : stretches;
}

/**
 * A twin that stays at one mark from sample to sample is waiting for a processor, unless it copies.
 * @param {Stretch} stretch
 * @param {number} mark its own
 * @param {Record<number, number>} marks as `MarkSampler` has counted them
 */
export function timesSeen({ operations: [first] }, mark, marks) {
  return (marks[mark] ?? 0) + (COPY.test(first.instruction.text) ? (marks[-mark] ?? 0) : 0);
}

/**
 * Shares a function's samples out among its stretches as their marks were seen, and within a stretch
 * by the work of its operations.
 * @param {{stretches: Stretch[], samples: number}} sampled
 * @param {Map<Stretch, number>} seen has none of a function that needed no marks
 * @returns {Step[]} one for each sample, or none if no mark was seen
 */
export function spreadOver({ stretches, samples }, seen) {
  const parts = stretches.flatMap((stretch) => {
    const perWork = (seen.get(stretch) ?? 1) / workIn(stretch);
    return stretch.operations.map((step) => ({ step, weight: perWork * workOf(step) }));
  });
  const total = parts.reduce((sum, { weight }) => sum + weight, 0);
  /** @type {Step[]} */
  const steps = [];
  let passed = 0;
  for (const { step, weight } of parts) {
    passed += weight;
    while (steps.length < Math.round((samples * passed) / total)) steps.push(step);
  }
  return steps;
}
