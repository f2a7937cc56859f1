// The `benchmark` that a script imports, and what it has been told. public.d.ts describes it.

/** @typedef {import('./public.js').Options<unknown, unknown, unknown>} Options */
/** @typedef {Options & {body: (input?: unknown) => unknown}} Declared */
/** @typedef {{kind: import('../types.js').RowKind, declared?: Declared}} Row */

export const PHASES = /** @type {const} */ ([
  'fetch',
  'compile',
  'instantiate',
  'initialisers',
  'glue',
]);
const MAX_ROWS = 10_000;

/** @param {unknown} value */
const isFunction = (value) => typeof value === 'function';

/** @type {Map<string, [string, (value: any) => boolean]>} */
const OPTIONS = new Map([
  ['setup', ['a function', isFunction]],
  ['beforeEach', ['a function', isFunction]],
  [
    'bytes',
    ['a number that is not negative', (value) => Number.isFinite(value) && Number(value) >= 0],
  ],
  ['checksum', ['true or a function', (value) => typeof value === 'boolean' || isFunction(value)]],
]);

/**
 * @param {string} name
 * @param {unknown} options
 */
function checkOptions(name, options) {
  if (typeof options !== 'object' || options === null)
    throw new TypeError(`benchmark '${name}': its options must be an object`);
  for (const [option, value] of Object.entries(options)) {
    const [wanted, fits] = OPTIONS.get(option) ?? [];
    if (!fits) {
      const known = [...OPTIONS.keys()].join(', ');
      throw new TypeError(`benchmark '${name}': there is no option ${option}; there are ${known}`);
    }
    if (value !== undefined && !fits(value))
      throw new TypeError(`benchmark '${name}': ${option} must be ${wanted}`);
  }
}

/**
 * @param {unknown} name
 * @param {unknown} work
 */
function checkArguments(name, work) {
  if (typeof name !== 'string' || !name.trim() || /[\p{Cc}\p{Cs}]/u.test(name))
    throw new TypeError('a benchmark needs a name first: text without control characters');
  if (!isFunction(work))
    throw new TypeError(`benchmark '${name}' needs a function to call, such as () => work()`);
}

export class Declarations {
  /** In their order. @type {Map<string, Row>} */
  rows = new Map();
  /** The script has run to its end. */
  isClosed = false;

  /** @param {(row: string, load: () => unknown) => unknown} startUp */
  constructor(startUp) {
    /** @type {(name: string, body: Declared['body'], options?: Options) => void} */
    const benchmark = (name, body, options = {}) => {
      checkArguments(name, body);
      checkOptions(name, options);
      this.#add(name, { kind: 'script', declared: { ...options, body } });
    };
    /** @type {(name: string, load: () => unknown) => Promise<unknown>} */
    const startup = async (name, load) => {
      checkArguments(name, load);
      const row = `startup/${name}`;
      this.#add(row, { kind: 'startup' });
      for (const phase of PHASES) this.#add(`${row}/${phase}`, { kind: 'phase' });
      return startUp(row, load);
    };
    this.benchmark = Object.assign(benchmark, { startup });
  }

  /**
   * @param {string} name
   * @param {Row} row
   */
  #add(name, row) {
    if (this.isClosed)
      throw new Error(`'${name}' is declared after the script has ended; await what it waits for`);
    if (this.rows.has(name)) throw new Error(`'${name}' is declared twice; give each its own name`);
    if (this.rows.size === MAX_ROWS) throw new Error(`a script has at most ${MAX_ROWS} rows`);
    this.rows.set(name, row);
  }
}
