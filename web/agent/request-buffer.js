// One request at a time, through shared memory, to a Worker whose event loop does not turn.

const CAPACITY = 1 << 20;
const HEADER_BYTES = 4;
const EMPTY = 0;
const CLOSED = -1;

export function makeRequestBuffer() {
  return new SharedArrayBuffer(HEADER_BYTES + CAPACITY);
}

/**
 * @param {SharedArrayBuffer} box
 * @param {string | null} text null when there will be no more
 */
export function post(box, text) {
  const length = new Int32Array(box, 0, 1);
  const bytes = new TextEncoder().encode(text ?? '');
  new Uint8Array(box, HEADER_BYTES).set(bytes);
  Atomics.store(length, 0, text === null ? CLOSED : bytes.length);
  Atomics.notify(length, 0);
}

/**
 * Blocks.
 * @param {SharedArrayBuffer} box
 */
export function collect(box) {
  const length = new Int32Array(box, 0, 1);
  while (Atomics.load(length, 0) === EMPTY) Atomics.wait(length, 0, EMPTY);
  if (Atomics.load(length, 0) === CLOSED) return null;
  const count = Atomics.exchange(length, 0, EMPTY);
  return new TextDecoder().decode(new Uint8Array(box, HEADER_BYTES, count).slice());
}
