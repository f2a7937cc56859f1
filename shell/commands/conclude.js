import { UserError } from '../../portable/errors.js';
import { disk } from '../disk.js';
import { log, print } from '../terminal/text.js';

/** @import {Core, Reports} from '../../portable/core.js' */
/** @import {Invocation} from '../../portable/types.js' */

/**
 * @typedef {object} Ending
 * @property {typeof import('../page/html-report.js').htmlReport} [htmlReport] given by the caller,
 *   since bench.js has neither that format nor the bundler that it needs
 * @property {(name: string) => boolean} [isSource] given by a command that builds, for the same reason
 * @property {() => Promise<void>} [onSaved] the results are in `out`, and the report is printed
 */

/**
 * @param {Core} core
 * @param {Invocation} invocation
 * @param {import('../files.js').Bundle[]} [bundles] once they are there, they are inputs too
 */
export function checkOutputs(core, invocation, bundles = []) {
  core.checkOutputs(
    disk,
    invocation,
    bundles
      .flatMap(({ folder, origin, sources = [] }) => [origin ?? folder, ...sources])
      .filter(Boolean),
  );
}

/**
 * Results past the reader's limits give no report, but they are not thrown away.
 * @param {Core} core
 * @param {string} content what has just been measured
 * @param {string} out where to save it; may be empty
 */
export function openMeasured(core, content, out) {
  try {
    return core.open([{ name: out || 'the results', content, fresh: true }]);
  } catch (error) {
    if (out) core.save(disk, out, content);
    throw error;
  }
}

/**
 * Saves what was asked for and prints the report, the latter even if saving fails.
 * @param {Reports} reports
 * @param {Invocation} invocation
 * @param {Ending} [ending]
 * @returns {Promise<number>} the exit status
 */
export async function conclude(reports, invocation, ending = {}) {
  const { htmlReport, isSource = () => false, onSaved } = ending;
  const { report } = invocation;
  const toHtml = report.format === 'html' ? htmlReport : undefined;
  const { text, diagnostics, hint, status, saved, refusal } = reports.conclude(
    toHtml ? { ...invocation, report: { ...report, format: 'table' } } : invocation,
    disk,
  );
  const failures = [refusal];
  await print(toHtml ? await toHtml(reports, report) : text).catch((error) =>
    failures.unshift(error.message),
  );
  if (diagnostics) log(diagnostics.trimEnd());
  if (saved && !refusal) await onSaved?.();
  if (failures.some(Boolean)) throw new UserError(failures.filter(Boolean).join('; '));
  if (hint && invocation.inputs.every(isSource)) log(hint);
  return status;
}
