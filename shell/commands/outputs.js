// What a command shows and saves.

import { UserError } from '../../portable/errors.js';
import { disk } from '../disk.js';
import { log, print } from '../terminal/text.js';

/** @import {Core, Reports} from '../../portable/core.js' */
/** @import {ResultsFile} from '../../portable/types.js' */

export class Outputs {
  #core;
  #invocation;

  /**
   * @param {Core} core
   * @param {import('../settings/index.js').Parsed} invocation goes back to the core, which writes
   *   the files and the report
   * @param {typeof import('../page/html-report.js').htmlReport} [htmlReport]
   */
  constructor(core, invocation, htmlReport) {
    const { command, caller, plan, ticker, list_variants } = invocation;
    this.#core = core;
    this.#invocation = invocation;
    this.htmlReport = htmlReport;
    this.report = invocation.report;
    /** The results file; may be empty. */
    this.out = invocation.out;
    /** What `twintick size` is asked. */
    this.size = invocation.size;
    /** What `twintick history` is asked. */
    this.history = invocation.history;
    this.bundleFolder = invocation.output_folder;
    /** Where the command was given, if it has left that folder. */
    this.startedIn = invocation.started_in ?? '';
    /** @type {import('../terminal/progress.js').Display} */
    this.display = {
      silent: command === 'classic' || plan.list,
      ticker,
      lines: caller.kind === 'twintick',
      rows: caller.kind === 'twintick' && command === 'run',
      variants: list_variants,
    };
  }

  /** The same, with another results file. @param {string} out */
  savingIn(out) {
    return new Outputs(this.#core, { ...this.#invocation, out }, this.htmlReport);
  }

  /**
   * Refuses a file that cannot be written, or that is an input.
   * @param {import('../files.js').Bundle[]} [bundles] once they are there, they are inputs too
   */
  check(bundles = []) {
    const read = bundles.flatMap(({ folder, origin, sources = [] }) => [
      origin ?? folder,
      ...sources,
    ]);
    this.#core.checkOutputs(disk, this.#invocation, read.filter(Boolean));
  }

  /**
   * Results past the reader's limits give no report, but they are not thrown away.
   * @param {string} content what has just been measured
   */
  open(content) {
    try {
      return this.#core.open([{ name: this.out || 'the results', content, fresh: true }]);
    } catch (error) {
      if (this.out) this.#core.save(disk, this.out, content);
      throw error;
    }
  }

  /**
   * @param {ResultsFile} oldFile
   * @param {ResultsFile} newFile
   * @param {string[]} [targets] in place of those that were asked for
   */
  compare(oldFile, newFile, targets = this.#invocation.targets) {
    return this.#core.compare(oldFile, newFile, { ...this.#invocation, targets });
  }

  /**
   * Saves what was asked for and prints the report, the latter even if saving fails.
   * @param {Reports} reports
   * @param {() => Promise<void>} [onSaved] the results are in `out`, and the report is printed
   * @returns {Promise<number>} the exit status
   */
  async conclude(reports, onSaved) {
    const { report } = this;
    const toHtml = report.format === 'html' ? this.htmlReport : undefined;
    const { text, diagnostics, hint, status, saved, refusal } = reports.conclude(
      { ...this.#invocation, report: toHtml ? { ...report, format: 'table' } : report },
      disk,
    );
    const failures = [refusal];
    await print(toHtml ? await toHtml(reports, report) : text).catch((error) =>
      failures.unshift(error.message),
    );
    if (diagnostics) log(diagnostics.trimEnd());
    if (saved && !refusal) await onSaved?.();
    if (failures.some(Boolean)) throw new UserError(failures.filter(Boolean).join('; '));
    if (hint) log(hint);
    return status;
  }
}
