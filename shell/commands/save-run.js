// `twintick run` always saves its results.

import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, rmdir } from 'node:fs/promises';
import path from 'node:path';
import { isSource } from '../builders/sources.js';
import { disk } from '../disk.js';
import { htmlReport } from '../page/html-report.js';
import { log } from '../terminal/text.js';
import { checkOutputs, conclude, openMeasured } from './conclude.js';

/** @import {Core} from '../../portable/core.js' */
/** @import {Invocation} from '../../portable/types.js' */

/** @param {Invocation} invocation */
const resultsFolder = ({ started_in = '' }) => path.join(started_in, 'twintick-results');

/** @param {Invocation} invocation */
export function newResultsPath(invocation) {
  const stamp = new Date().toISOString().slice(0, 19).replaceAll(':', '').replace('T', '-');
  return path.join(resultsFolder(invocation), `${stamp}-${randomBytes(3).toString('hex')}.json`);
}

/**
 * Finds out before measuring whether `saveRun` could work, and leaves no trace.
 * @param {Core} core
 * @param {Invocation} invocation
 * @param {import('../files.js').Bundle[]} [bundles]
 */
export function checkRunOutputs(core, invocation, bundles) {
  const folder = resultsFolder(invocation);
  const byDefault = existsSync(folder) ? newResultsPath(invocation) : folder;
  const out = invocation.out || (invocation.plan.list ? '' : byDefault);
  checkOutputs(core, { ...invocation, out }, bundles);
}

/**
 * Saves and reports. Without `--out` the results get a new name, and an html report beside them.
 * @param {Core} core
 * @param {Invocation} invocation
 * @param {string} content what has just been measured
 * @param {string} [session] the name that all the runs of `--watch` share; they get no report
 * @returns {Promise<number>} the exit status
 */
export async function saveRun(core, invocation, content, session) {
  const out = invocation.out || session || newResultsPath(invocation);
  const folder = resultsFolder(invocation);
  // If this fails, so does saving, which says why and still prints the report.
  const made = !invocation.out && (await mkdir(folder, { recursive: true }).catch(() => {}));
  const reports = openMeasured(core, content, out);
  const onSaved = async () => {
    log(`Results saved in ${out}`);
    if (invocation.out || session) return;
    const page = out.replace(/\.json$/, '.html');
    core.save(disk, page, await htmlReport(reports, invocation.report));
    log(`Report saved in ${page}; open it in a browser`);
  };
  try {
    return await conclude(reports, { ...invocation, out }, { htmlReport, isSource, onSaved });
  } finally {
    reports.release();
    // It goes only if it has stayed empty.
    if (made) await rmdir(folder).catch(() => {});
  }
}
