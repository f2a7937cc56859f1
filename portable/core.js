// The core module, where options, scheduling, statistics and formatting live. Runs anywhere.

import { UserError } from './errors.js';

/** @import {Action, Caller, Invocation, Listed, Outcome, Output, ReportOptions, ResultsFile, Setup} from './types.js' */

/**
 * @param {{value?: any, refusal?: string, fault?: string}} answer
 */
function unwrap(answer) {
  if (answer.refusal !== undefined) throw new UserError(answer.refusal);
  if (answer.fault !== undefined) throw new Error(answer.fault);
  return answer.value;
}

/**
 * A string cut in the middle of a surrogate pair is not valid JSON to the core.
 * @param {unknown} value
 */
function encode(value) {
  return JSON.stringify(value, (_key, item) =>
    typeof item === 'string' ? item.replace(/\p{Surrogate}/gu, '\ufffd') : item,
  );
}

/** A schedule, and the results that it gathers. Call `release` after use. */
export class Run {
  #handle;

  /** @param {any} handle */
  constructor(handle) {
    this.#handle = handle;
  }

  /**
   * @param {Setup} setup
   * @returns {Action}
   */
  start(setup) {
    return JSON.parse(unwrap(this.#handle.start(encode(setup))));
  }

  /**
   * @param {Outcome} outcome of the last action
   * @returns {Action}
   */
  advance(outcome) {
    return JSON.parse(unwrap(this.#handle.advance(encode(outcome))));
  }

  /**
   * What has been measured so far, as a results document.
   * @param {number} [otherLoad] the share of the machine that other programs used
   * @returns {string}
   */
  results(otherLoad) {
    return unwrap(this.#handle.results(otherLoad ?? -1));
  }

  /** @returns {Listed[]} */
  selected() {
    return JSON.parse(unwrap(this.#handle.selected()));
  }

  /**
   * @param {boolean} variants
   * @returns {string} the text of `--list`, or of `--list-variants`
   */
  list(variants) {
    return unwrap(this.#handle.list(variants));
  }

  release() {
    this.#handle.delete();
  }
}

/** Results, read once for any number of reports. Call `release` after use. */
export class Reports {
  #handle;

  /** @param {any} handle */
  constructor(handle) {
    this.#handle = handle;
  }

  /**
   * @param {ReportOptions} options
   * @returns {Output}
   */
  render(options) {
    return unwrap(this.#handle.render(encode(options)));
  }

  /**
   * The report that a command line asks for.
   * @param {Invocation} invocation
   * @returns {Output}
   */
  conclude(invocation) {
    if (invocation.command !== 'classic') return this.render(invocation.report);
    return unwrap(this.#handle.renderClassic(encode(invocation.caller), encode(invocation.args)));
  }

  release() {
    this.#handle.delete();
  }
}

/** Its methods throw UserError for bad input. */
export class Core {
  #module;

  /** @param {any} module the instance of core.wasm */
  constructor(module) {
    this.#module = module;
  }

  /** @returns {number} */
  get maxResultsBytes() {
    return this.#module.maxResultsBytes;
  }

  /**
   * @param {Caller} caller
   * @param {string[]} args
   * @returns {Invocation}
   */
  parse(caller, args) {
    const parsed = JSON.parse(unwrap(this.#module.parse(encode(caller), encode(args))));
    return { ...parsed, caller, args };
  }

  newRun() {
    return new Run(new this.#module.Run());
  }

  /**
   * Several files are joined side by side.
   * @param {ResultsFile[]} files
   */
  open(files) {
    return this.#read(files, (handle) => handle.join());
  }

  /**
   * @param {ResultsFile} oldFile
   * @param {ResultsFile} newFile
   * @param {Invocation['plan']} plan for its margin and filter
   */
  compare(oldFile, newFile, plan) {
    return this.#read([oldFile, newFile], (handle) => handle.compare(encode(plan)));
  }

  /**
   * @param {ResultsFile[]} files
   * @param {(handle: any) => object} combine
   */
  #read(files, combine) {
    const handle = new this.#module.Reports();
    try {
      for (const { name, content } of files) unwrap(handle.add(name, content));
      unwrap(combine(handle));
    } catch (error) {
      handle.delete();
      throw error;
    }
    return new Reports(handle);
  }
}
