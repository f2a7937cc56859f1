// What a benchmark in JavaScript imports from "twintick". See docs/javascript.md.

/** Whole numbers must be equal on all targets, and other numbers agree to nine digits. */
export type Checksum = number | bigint | boolean | string | ArrayBuffer | ArrayBufferView | object;

export interface Options<Shared, Input, Result> {
  /** Runs once in each process, before the first call, and is not timed. */
  setup?: () => Shared | PromiseLike<Shared>;
  /** Runs before every call, with the clock stopped. The body gets what it returns. */
  beforeEach?: (shared: Shared) => Input;
  /** What one call processes, for a throughput. */
  bytes?: number;
  /** `true` takes what the body returns; a function makes something of that. */
  checksum?: boolean | ((result: Awaited<Result>) => Checksum);
}

/** Adds a row. One call of `body` is one iteration, and a promise that it returns is awaited. */
export function benchmark<Result, Shared = undefined, Input = Shared>(
  name: string,
  body: (input: Input) => Result,
  options?: Options<Shared, Input, Result>,
): void;

export namespace benchmark {
  /**
   * Calls `load` and gives its result. Adds the row `startup/NAME`, and below it one each for
   * `fetch`, `compile`, `instantiate`, `initialisers` and `glue`.
   */
  function startup<Loaded>(name: string, load: () => Loaded): Promise<Awaited<Loaded>>;
}
