import { checkWritable, save } from '../files.js';
import { EXIT } from '../terminal/program.js';
import { log, print } from '../terminal/text.js';

/** @import {Reports} from '../../portable/core.js' */
/** @import {Invocation} from '../../portable/types.js' */

/**
 * @typedef {object} Ending
 * @property {boolean} [interrupted]
 * @property {typeof import('../page/html-report.js').htmlReport} [htmlReport] given by the caller,
 *   since bench.js has neither that format nor the bundler that it needs
 */

/** @param {Invocation} invocation */
export async function checkOutputs({ out, report_out }) {
  for (const file of [out, report_out].filter(Boolean)) await checkWritable(file);
}

/**
 * Results past the reader's limits give no report, but they are not thrown away.
 * @param {import('../../portable/core.js').Core} core
 * @param {string} content what has just been measured
 * @param {string} out where to save it; may be empty
 */
export async function openMeasured(core, content, out) {
  try {
    return core.open([{ name: out || 'the results', content }]);
  } catch (error) {
    if (out) await save(out, content);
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
export async function conclude(reports, invocation, { interrupted, htmlReport } = {}) {
  const { out, report, report_out, report_out_format } = invocation;
  const toHtml = report.format === 'html' ? htmlReport : undefined;
  const { text, diagnostics, status } = reports.conclude(
    toHtml ? { ...invocation, report: { ...report, format: 'table' } } : invocation,
  );
  try {
    if (out) await save(out, reports.render({ ...report, format: 'json' }).text);
    if (report_out) {
      await save(report_out, reports.render({ ...report, format: report_out_format }).text);
    }
  } finally {
    await print(toHtml ? await toHtml(reports, report) : text);
    if (diagnostics) log(diagnostics.trimEnd());
  }
  return interrupted ? EXIT.interrupted : status;
}
