import { checkWritable, save } from '../files.js';
import { EXIT } from '../terminal/program.js';
import { log, print } from '../terminal/text.js';

/** @import {Reports} from '../core/core.js' */
/** @import {Invocation} from '../core/types.js' */

/** @param {Invocation} invocation */
export async function checkOutputs({ out, report_out }) {
  for (const file of [out, report_out].filter(Boolean)) await checkWritable(file);
}

/**
 * Saves what was asked for and prints the report, the latter even if saving fails.
 * @param {Reports} reports
 * @param {Invocation} invocation
 * @param {boolean} [interrupted]
 * @returns {Promise<number>} the exit status
 */
export async function conclude(reports, invocation, interrupted = false) {
  const { out, report, report_out, report_out_format } = invocation;
  const { text, diagnostics, status } = reports.conclude(invocation);
  try {
    if (out) await save(out, reports.render({ ...report, format: 'json' }).text);
    if (report_out) {
      await save(report_out, reports.render({ ...report, format: report_out_format }).text);
    }
  } finally {
    await print(text);
    if (diagnostics) log(diagnostics.trimEnd());
  }
  return interrupted ? EXIT.interrupted : status;
}
