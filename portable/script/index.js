// A script of benchmarks, as a bundle holds it. shell/builders/script makes that.

import { provideFiles, urlOf } from './files.js';

/**
 * @typedef {object} BundledScript what a bundle tells of it
 * @property {string} entry the user's file, as a path in the tree of its files
 * @property {string} cwd
 * @property {string[]} files that it reads as it runs
 */

/**
 * The script with all that it imports, for one kind of engine.
 * @typedef {object} Linked
 * @property {string} code an expression: an async function that takes a `Host` and `require`
 * @property {string[]} sources paths in the tree
 * @property {string[]} glue those of them that serve a wasm module
 * @property {number[]} origins for each line of the code, the index of its source and its line there
 */

/** @typedef {BundledScript & {suite: string, row: string, bundleUrl: string}} Launch `row` is a start-up to time, or empty */
/** @typedef {Launch & {linked: string}} Script with the text of a `Linked` */

/** What stacks and profiles call the code. */
export const CODE_NAME = 'twintick-script';

export const PLATFORMS = /** @type {const} */ (['node', 'browser']);
export const platform = () =>
  /** @type {any} */ (globalThis).process?.versions?.node ? 'node' : 'browser';
/** These two are relative to the bundle's wasm folder. @param {string} suite */
export const treeOf = (suite) => `${suite}.files`;
/** @type {(suite: string, kind: (typeof PLATFORMS)[number]) => string} */
export const linkedFile = (suite, kind) => `${suite}.${kind}.json`;

/**
 * @param {Pick<Linked, 'sources' | 'origins'>} linked
 * @param {number} line of the code, from 1
 */
export function originOf({ sources, origins }, line) {
  const file = sources[origins[2 * line - 2]];
  return file ? { file, line: origins[2 * line - 1] } : undefined;
}

/** One run of a script's code. */
export class Evaluation {
  #script;
  /** @type {Linked} */
  #linked;
  #tree;
  /** Under Node and Bun. @type {((name: string) => any) | undefined} */
  require;

  /** @param {Script} script */
  constructor(script) {
    this.#script = script;
    this.#linked = JSON.parse(script.linked);
    this.#tree = urlOf(script.bundleUrl, `wasm/${treeOf(script.suite)}/`);
  }

  /**
   * @param {Function} benchmark
   * @param {Record<string, string>} [variables]
   */
  async run(benchmark, variables) {
    const { entry, cwd, files } = this.#script;
    if (platform() === 'node') {
      // A name that a bundler can read would have it look for the module in a browser too.
      const { createRequire } = await import(['node', 'module'].join(':'));
      const require = createRequire(urlOf(this.#tree, entry));
      this.require = require;
      require('node:process').chdir(this.#place(cwd).filename);
      Object.assign(require('node:process').env, variables);
    }
    provideFiles({ url: this.#tree, cwd, files }, this.require?.('node:fs'));
    /** @type {Record<string, object>} */
    const known = {};
    /** @type {ProxyHandler<typeof known>} the code names a file by its path in hexadecimal */
    const byName = {
      get: (_, /** @type {string} */ key) =>
        (known[key] ??= this.#place(
          `${cwd}/${decodeURIComponent(key.slice(1).replace(/../g, '%$&'))}`,
        )),
    };
    const host = {
      benchmark,
      places: new Proxy(known, byName),
      builtIn: (/** @type {string} */ name) => this.require?.(name) ?? {},
    };
    await (0, eval)(`${this.#linked.code}\n//# sourceURL=${CODE_NAME}`)(host, this.require);
  }

  /**
   * What `import.meta` is in a file.
   * @param {string} file
   */
  #place(file) {
    const url = urlOf(this.#tree, file);
    const filename = this.require?.('node:url').fileURLToPath(url);
    const dirname = this.require?.('node:path').dirname(filename);
    const resolve = (/** @type {string} */ name) => new URL(name, url).href;
    return { url, filename, dirname, resolve };
  }

  /**
   * What has been thrown, and where, in the user's names for the files.
   * @param {any} error
   */
  describe(error) {
    const folders = [this.#tree, this.#place('').filename ?? this.#tree];
    const message = folders.reduce(
      (text, folder) => text.replaceAll(folder, ''),
      String(error?.message ?? (error?.type === 'error' ? 'a Worker has not loaded' : error)).slice(
        0,
        2000,
      ),
    );
    const frames = String(error?.stack).matchAll(new RegExp(`${CODE_NAME}:(\\d+)`, 'g'));
    const origin = [...frames]
      .map(([, line]) => originOf(this.#linked, Number(line)))
      .find(Boolean);
    return origin ? `${origin.file}:${origin.line}: ${message}` : message;
  }
}
