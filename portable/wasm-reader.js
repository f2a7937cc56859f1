// Reads as much of a valid wasm module as it takes to tell which locals matter at a place in its code.

export const LOCAL_GET = 0x20;
export const LOCAL_SET = 0x21;
const LOCAL_TEE = 0x22;
const [BLOCK, LOOP, IF, ELSE, TRY, CATCH] = [0x02, 0x03, 0x04, 0x05, 0x06, 0x07];
const [END, BR, BR_IF, BR_TABLE] = [0x0b, 0x0c, 0x0d, 0x0e];
const [DELEGATE, CATCH_ALL, TYPED_SELECT, TRY_TABLE] = [0x18, 0x19, 0x1c, 0x1f];
const [F32_CONST, F64_CONST] = [0x43, 0x44];
const [MISCELLANEOUS, VECTOR, ATOMIC] = [0xfc, 0xfd, 0xfe];

/** Traps, throws, returns and plain branches: the next instruction does not follow them. */
const LEAVING = [0x00, 0x08, 0x09, 0x0a, BR, BR_TABLE, 0x0f, 0x12, 0x13, 0x15];

/** @type {(first: number, last: number) => number[]} */
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, at) => first + at);

/** @type {(...groups: number[][]) => Map<number, number>} for those with one, with two and so on */
const counts = (...groups) =>
  new Map(groups.flatMap((codes, index) => codes.map((code) => [code, index + 1])));

/** How many numbers follow an instruction's code, and the second code of one with a prefix. */
const NUMBERS = counts(
  [
    ...range(CATCH, 0x09),
    BR,
    BR_IF,
    0x10,
    0x12,
    0x14,
    0x15,
    DELEGATE,
    ...range(LOCAL_GET, 0x26),
  ].concat(range(0x3f, 0x42), [0xd0, 0xd2]),
  [0x11, 0x13, ...range(0x28, 0x3e)],
);
/** @type {Record<number, Map<number, number>>} */
const NUMBERS_AFTER_PREFIX = {
  [MISCELLANEOUS]: counts([9, 11, 13, 15, 16, 17], [8, 10, 12, 14]),
  [VECTOR]: counts(range(21, 34), [...range(0, 11), 92, 93], range(84, 91)),
  [ATOMIC]: counts([3], [0, 1, 2, ...range(0x10, 0x4e)]),
};

export class WasmReader {
  /** After the magic number and the version. */
  at = 8;

  /** @param {Uint8Array} wasm */
  constructor(wasm) {
    this.wasm = wasm;
  }

  /** @returns {number} */
  number() {
    const byte = this.wasm[this.at++];
    return byte >= 128 ? byte - 128 + 128 * this.number() : byte;
  }

  type() {
    const type = this.number();
    const namesHeapType = type === 0x63 || type === 0x64;
    if (namesHeapType) this.number();
    return type;
  }

  /**
   * @template T
   * @param {(index: number) => T} item
   */
  list(item, length = this.number()) {
    return Array.from({ length }, (_, index) => item(index));
  }

  /** `numbers` has the index of a local, or the depths of a branch's targets. */
  instruction() {
    const code = this.wasm[this.at++];
    const number = () => this.number();
    let count = NUMBERS.get(code) ?? 0;
    if (code in NUMBERS_AFTER_PREFIX) {
      const second = this.number();
      count = NUMBERS_AFTER_PREFIX[code].get(second) ?? 0;
      const hasSixteenBytes = code === VECTOR && (second === 12 || second === 13);
      if (hasSixteenBytes) this.at += 16;
    }
    const opens = [BLOCK, LOOP, IF, TRY, TRY_TABLE].includes(code);
    if (opens) this.type();
    if (code === TRY_TABLE) this.list(() => this.list(number, this.number() < 2 ? 2 : 1));
    if (code === TYPED_SELECT) this.list(() => this.type());
    if (code === BR_TABLE) count = this.number() + 1;
    if (code === F32_CONST) this.at += 4;
    if (code === F64_CONST) this.at += 8;
    return { code, opens, numbers: this.list(number, count) };
  }
}

/**
 * An instruction. `reads`, `writes` and `live` have a bit for each local.
 * @typedef {{at: number, reads: bigint, writes: bigint, live: bigint, next: Label[]}} Step
 * @typedef {{step: number}} Label
 */

/**
 * @param {WasmReader} reader at a function's first instruction
 * @param {number} end of the function
 */
function stepsOf(reader, end) {
  /** @type {Step[]} */
  const steps = [];
  /** @type {{target: Label, after: Label, otherwise?: Label}[]} */
  const open = [{ target: { step: Infinity }, after: { step: Infinity } }];
  while (reader.at < end) {
    const at = reader.at;
    const { code, opens, numbers } = reader.instruction();
    const following = steps.length + 1;
    const inner = open[open.length - 1];
    let next = LEAVING.includes(code) ? [] : [{ step: following }];
    if (opens) {
      const after = { step: Infinity };
      const otherwise = code === IF ? { step: Infinity } : undefined;
      open.push({ target: code === LOOP ? { step: following } : after, after, otherwise });
      if (otherwise) next.push(otherwise);
    } else if ([ELSE, CATCH, CATCH_ALL, END, DELEGATE].includes(code)) {
      if (inner.otherwise) inner.otherwise.step = following;
      inner.otherwise = undefined;
      inner.after.step = following;
      next = [inner.after];
      if (code === END || code === DELEGATE) open.pop();
    } else if ([BR, BR_IF, BR_TABLE].includes(code)) {
      next = next.concat(numbers.map((depth) => open[open.length - 1 - depth].target));
    }
    const reads = code === LOCAL_GET ? 1n << BigInt(numbers[0]) : 0n;
    const writes = code === LOCAL_SET || code === LOCAL_TEE ? 1n << BigInt(numbers[0]) : 0n;
    steps.push({ at, reads, writes, live: 0n, next });
  }
  return steps;
}

/**
 * A local is live where its value may yet be read. What only an exception leads to does not count.
 * @param {WasmReader} reader at a function's first instruction
 * @param {number} end of the function
 * @returns {{at: number, live: bigint}[]} each instruction, with a bit for each local live before it
 */
export function liveLocals(reader, end) {
  const steps = stepsOf(reader, end);
  const backwards = [...steps].reverse();
  for (let changed = true; changed;) {
    changed = false;
    for (const each of backwards) {
      const later = each.next.reduce((bits, { step }) => bits | (steps[step]?.live ?? 0n), 0n);
      const live = (later & ~each.writes) | each.reads;
      changed ||= live !== each.live;
      each.live = live;
    }
  }
  return steps;
}
