// When a module's loop was timed, which tells the samples of an engine's profiler that count.

/**
 * @typedef {object} Spans Times are those of `performance.now()` on the module's thread.
 * @property {number} origin its `performance.timeOrigin`
 * @property {number} mark the time of FIRST_SPAN, which a profiler records on its own clock
 * @property {number[]} edges the start and the end of each
 */

/** The name of a `performance.mark`, and of a function that is first called at the same time. */
export const FIRST_SPAN = 'twintickFirstSpan';

/** Of `host::Mark`, in src/runner/platform/wasm/host.h. */
export const MARK = { edge: 0, keep: 1 };
/** A loop may pause in every iteration. Even, so that the last span is whole. */
const MAX_EDGES = 1_000_000;

function twintickFirstSpan() {
  return performance.mark(FIRST_SPAN).startTime;
}

export class SpanLog {
  /** @type {number[]} */
  #edges = [];
  #kept = 0;
  /** @type {number | undefined} */
  #mark;

  /** @param {number} kind */
  note(kind) {
    if (kind === MARK.keep) this.#kept = this.#edges.length;
    else if (kind !== MARK.edge) this.#edges.length = this.#kept;
    else if (this.#edges.length < MAX_EDGES) {
      if (this.#mark === undefined) {
        // The first mark loads code, which would come between the call and the time.
        performance.mark('twintick');
        this.#mark = twintickFirstSpan();
      }
      this.#edges.push(performance.now());
    }
  }

  /** @returns {{spans?: Spans}} */
  get found() {
    if (this.#mark === undefined) return {};
    return { spans: { origin: performance.timeOrigin, mark: this.#mark, edges: this.#edges } };
  }
}

/**
 * @template {{time: number}} Sample
 * @param {Sample[]} samples with times on the clock of the spans
 * @param {Spans} spans
 * @param {number} [errorMs] how far off those may be; samples so near an edge are left out
 */
export function withinSpans(samples, { edges }, errorMs = 0) {
  let next = 0;
  return [...samples]
    .sort((one, other) => one.time - other.time)
    .filter(({ time }) => {
      while (edges[next + 1] - errorMs < time) next += 2;
      return time >= edges[next] + errorMs;
    });
}
