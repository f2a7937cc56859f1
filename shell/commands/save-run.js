// `twintick run` always saves its results, and an HTML report of them.

import { randomBytes } from 'node:crypto';
import { existsSync, lstatSync, readFileSync, statSync } from 'node:fs';
import { mkdir, rmdir } from 'node:fs/promises';
import path from 'node:path';
import { disk } from '../disk.js';
import { htmlReport, isHtmlReport } from '../page/html-report.js';
import { log } from '../terminal/text.js';

/** @import {Job} from './job.js' */
/** @import {Outputs} from './outputs.js' */

/** @param {Outputs} outputs */
const resultsFolder = ({ startedIn }) => path.join(startedIn, 'twintick-results');

function newName() {
  const stamp = new Date().toISOString().slice(0, 19).replaceAll(':', '').replace('T', '-');
  return `${stamp}-${randomBytes(3).toString('hex')}`;
}

/** @param {Outputs} outputs */
export const newResultsPath = (outputs) => path.join(resultsFolder(outputs), `${newName()}.json`);

/**
 * Finds out before measuring whether `saveRun` could work, and leaves no trace.
 * @param {Pick<Job, 'plan' | 'outputs'>} job
 * @param {import('../files.js').Bundle[]} [bundles]
 */
export function checkRunOutputs({ plan, outputs }, bundles) {
  const folder = resultsFolder(outputs);
  const byDefault = existsSync(folder) ? newResultsPath(outputs) : folder;
  outputs.savingIn(outputs.out || (plan.list ? '' : byDefault)).check(bundles);
}

/**
 * Nobody has named this file, so it replaces nothing but an earlier report.
 * @param {string} out the results file
 */
function pageBeside(out) {
  const stem = out.replace(/\.json$/, '');
  const found = lstatSync(`${stem}.html`, { throwIfNoEntry: false });
  const free = !found || (found.isFile() && isHtmlReport(readFileSync(`${stem}.html`)));
  return free ? `${stem}.html` : `${stem}-${newName()}.html`;
}

/**
 * Saves and reports. Without `--out` the results get a new name.
 * @param {Pick<Job, 'core' | 'outputs'>} job
 * @param {string} content what has just been measured
 * @param {string} [session] the name that all the runs of `--watch` share; they get no report
 * @returns {Promise<number>} the exit status
 */
export async function saveRun({ core, outputs: asked }, content, session) {
  const outputs = asked.savingIn(asked.out || session || newResultsPath(asked));
  const { out } = outputs;
  const folder = resultsFolder(asked);
  // If this fails, so does saving, which says why and still prints the report.
  const made = !asked.out && (await mkdir(folder, { recursive: true }).catch(() => {}));
  const reports = outputs.open(content);
  const onSaved = async () => {
    log(`Results saved in ${out}`);
    // Nothing can stand beside a pipe or a device, even one that leads to a file.
    if (session || /^\/(dev\/(std|fd\/)|proc\/)/.test(out) || !statSync(out).isFile()) return;
    const page = pageBeside(out);
    core.save(disk, page, await htmlReport(reports, outputs.report));
    log(`Report saved in ${page}; open it in a browser`);
  };
  try {
    return await outputs.conclude(reports, onSaved);
  } finally {
    reports.release();
    // It goes only if it has stayed empty.
    if (made) await rmdir(folder).catch(() => {});
  }
}
