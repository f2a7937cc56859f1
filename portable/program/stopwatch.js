import { MARK } from '../spans.js';

/** Times a module, less what its host does for it meanwhile. */
export class Stopwatch {
  elapsedMs = 0;
  pauses = 0;
  /** @type {number | undefined} */
  #startedAt;
  #log;

  /** @param {import('../spans.js').SpanLog | import('../marks.js').MarkSampler} [log] of a profile */
  constructor(log) {
    this.#log = log;
  }

  get isRunning() {
    return this.#startedAt !== undefined;
  }

  get found() {
    this.#log?.note(MARK.keep);
    return this.#log?.found;
  }

  start() {
    this.#log?.note(MARK.edge);
    this.#startedAt = performance.now();
  }

  stop() {
    if (this.#startedAt === undefined) return;
    this.elapsedMs += performance.now() - this.#startedAt;
    this.#startedAt = undefined;
    this.#log?.note(MARK.edge);
  }

  /**
   * @template T
   * @param {() => T} work
   */
  untimed(work) {
    if (!this.isRunning) return work();
    this.stop();
    this.pauses++;
    try {
      return work();
    } finally {
      this.start();
    }
  }
}

/** Browsers coarsen their clock on purpose. */
export function clockStepMs() {
  const nextTick = (/** @type {number} */ from) => {
    for (;;) if (performance.now() > from) return performance.now();
  };
  const first = nextTick(performance.now());
  const second = nextTick(first);
  return Math.min(second - first, nextTick(second) - second);
}
