// The core module, where options, scheduling, statistics and formatting live. Runs anywhere.

import { UserError } from './errors.js';

/** @import {Action, BisectionEnding, BisectionStep, Caller, Commit, HistoryBuild, HistorySelection, HistorySetup, HistoryStep, Invocation, Listed, LoadSpan, Outcome, Output, RemoteRun, ReportOptions, ResultsFile, Settings, Setup, Shipment, SizeRequest, SkipReason} from './types.js' */

/**
 * The system's calls on files; see src/core/options/disk.h.
 * @typedef {(call: string, ...args: any[]) => {value: unknown} | {failure: string}} Disk
 */

/**
 * What the options ask about files; see src/core/options/invocation.h.
 * @typedef {object} Host
 * @property {(config: string) => Settings} readSettings
 * @property {(paths: string, values: string[], folder: string) => string[]} place
 * @property {(name: string) => string} subjectOf
 */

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

/**
 * An exception must not pass through the core.
 * @param {Record<string, Function>} methods
 * @returns {(name: string, ...args: string[]) => {value: string} | {refusal: string}}
 */
function answering(methods) {
  return (name, ...args) => {
    try {
      return { value: encode(methods[name](...args.map((text) => JSON.parse(text)))) };
    } catch (error) {
      return { refusal: /** @type {Error} */ (error).message };
    }
  };
}

/** A session, and the results that it gathers. Call `release` after use. */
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
   * @param {number} width of the terminal, or 0
   * @returns {string} lines for the rows whose first round has ended since the last call
   */
  preview(width) {
    return unwrap(this.#handle.preview(width));
  }

  /**
   * What has been measured so far, as a results document.
   * @param {LoadSpan[]} [load] of the machine that the columns share
   * @param {RemoteRun[]} [remotes] further columns
   * @returns {string}
   */
  results(load = [], remotes = []) {
    return unwrap(this.#handle.results(encode(load), encode(remotes)));
  }

  /** @returns {boolean} whether it was cut short before it had a sample or an error */
  isEmpty() {
    return unwrap(this.#handle.isEmpty());
  }

  /** @returns {Listed[]} all that the first column has */
  listed() {
    return JSON.parse(unwrap(this.#handle.listed()));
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

  /**
   * @param {any} handle
   * @param {ResultsFile[]} comparisons those of its files that hold one
   */
  constructor(handle, comparisons) {
    this.#handle = handle;
    this.comparisons = comparisons;
  }

  /**
   * @param {ReportOptions} options
   * @returns {Output}
   */
  render(options) {
    return unwrap(this.#handle.render(encode(options)));
  }

  /** @param {BisectionEnding} ending becomes a part of the results, and so of every report */
  endBisection(ending) {
    unwrap(this.#handle.endBisection(encode(ending)));
  }

  /** @returns {string[]} */
  targets() {
    return JSON.parse(unwrap(this.#handle.targets()));
  }

  /**
   * The report that a command line asks for, and its exit status.
   * @param {Invocation} invocation
   * @param {Disk} [disk] where to save the files that it names
   * @returns {Output}
   */
  conclude(invocation, disk) {
    const texts = [invocation, invocation.caller, invocation.args].map(encode);
    return unwrap(this.#handle.conclude(...texts, disk));
  }

  release() {
    this.#handle.delete();
  }
}

/** The search for a commit that is slower than its parent. Call `release` after use. */
export class Bisection {
  #handle;

  /** @param {any} handle */
  constructor(handle) {
    this.#handle = handle;
  }

  /** @returns {BisectionStep} */
  next() {
    return JSON.parse(unwrap(this.#handle.next()));
  }

  /**
   * @param {string} results of the last step
   * @returns {string} what they showed; may be empty
   */
  accept(results) {
    return unwrap(this.#handle.accept(results));
  }

  /** The last step could not be measured. */
  stepOver() {
    unwrap(this.#handle.stepOver());
  }

  release() {
    this.#handle.delete();
  }
}

/** A history file, and the search for what it lacks. Call `release` after use. */
export class History {
  #handle;

  /** @param {any} handle */
  constructor(handle) {
    this.#handle = handle;
  }

  /** @param {HistorySetup} setup of the search */
  start(setup) {
    unwrap(this.#handle.start(encode(setup)));
  }

  /** @returns {HistoryStep} */
  next() {
    return JSON.parse(unwrap(this.#handle.next()));
  }

  /**
   * @param {HistoryBuild} build of the last step
   * @param {string} created
   */
  acceptBuild(build, created) {
    unwrap(this.#handle.acceptBuild(encode(build), created));
  }

  /**
   * @param {string} results of the last step
   * @param {string} created
   */
  acceptComparison(results, created) {
    unwrap(this.#handle.acceptComparison(results, created));
  }

  /** @returns {string} what to append to the file now */
  takeLines() {
    return unwrap(this.#handle.takeLines());
  }

  /**
   * @param {HistorySelection} selection
   * @param {ReportOptions} options
   * @returns {Output}
   */
  render(selection, options) {
    return unwrap(this.#handle.render(encode(selection), encode(options)));
  }

  release() {
    this.#handle.delete();
  }
}

/** What programs ship, for the reports of `twintick size`. Call `release` after use. */
export class Sizes {
  #handle;

  /** @param {any} handle */
  constructor(handle) {
    this.#handle = handle;
  }

  /** @param {Shipment} shipment an old side comes just before its new one */
  add(shipment) {
    unwrap(this.#handle.add(encode(shipment)));
  }

  /**
   * @param {SizeRequest} request
   * @param {ReportOptions} options
   * @returns {Output}
   */
  render(request, options) {
    return unwrap(this.#handle.render(encode(request), encode(options)));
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
   * @param {Host} [host]
   * @returns {Invocation}
   */
  parse(caller, args, host) {
    const ask = host && answering(host);
    const parsed = JSON.parse(unwrap(this.#module.parse(encode(caller), encode(args), ask)));
    return { ...parsed, caller, args };
  }

  /** @returns {Record<SkipReason, string>} */
  get skipMessages() {
    return this.#module.skipMessages();
  }

  /**
   * @param {string} text of any origin
   * @returns {string} one line that cannot steer a terminal
   */
  printable(text) {
    return this.#module.printable(text);
  }

  /**
   * Refuses a results file by its size, before it is read.
   * @param {string} name
   * @param {number} bytes
   */
  checkSize(name, bytes) {
    unwrap(this.#module.checkSize(name, bytes));
  }

  /**
   * Refuses a file to save that cannot be written, or that is an input.
   * @param {Disk} disk
   * @param {Invocation} invocation
   * @param {string[]} furtherInputs files and bundles that are not on the command line
   */
  checkOutputs(disk, invocation, furtherInputs) {
    unwrap(this.#module.checkOutputs(disk, encode(invocation), encode(furtherInputs)));
  }

  /**
   * Replaces the file in one step.
   * @param {Disk} disk
   * @param {string} file
   * @param {string} text
   */
  save(disk, file, text) {
    unwrap(this.#module.save(disk, file, text));
  }

  /**
   * @param {Commit[]} commits from the good end to the bad
   * @param {Invocation['plan']} plan
   */
  bisect(commits, plan) {
    const handle = new this.#module.Bisection();
    unwrap(handle.start(encode(commits), encode(plan)));
    return new Bisection(handle);
  }

  /** @param {ResultsFile} file */
  openHistory({ name, content }) {
    const handle = new this.#module.History();
    unwrap(handle.read(name, content));
    return new History(handle);
  }

  newSizes() {
    return new Sizes(new this.#module.Sizes());
  }

  /**
   * @param {number} largestFile of a report, in bytes
   * @returns {number}
   */
  brotliQuality(largestFile) {
    return this.#module.brotliQuality(largestFile);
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
   * @param {Invocation} invocation for its margin, policy, filter and targets
   */
  compare(oldFile, newFile, invocation) {
    return this.#read([oldFile, newFile], (handle) => handle.compare(encode(invocation)));
  }

  /**
   * @param {ResultsFile[]} files
   * @param {(handle: any) => object} combine
   */
  #read(files, combine) {
    const handle = new this.#module.Reports();
    try {
      const comparisons = files.filter(({ name, content, fresh = false }) =>
        unwrap(handle.add(name, content, fresh)),
      );
      unwrap(combine(handle));
      return new Reports(handle, comparisons);
    } catch (error) {
      handle.delete();
      throw error;
    }
  }
}
