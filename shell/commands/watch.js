// `--watch`: the command again after every save, and how it differs from the one before.

import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '../../portable/errors.js';
import { partSources } from '../builders/sources.js';
import { Inputs } from '../cache/inputs.js';
import { interruptSignal } from '../driver/session.js';
import { EXIT } from '../terminal/program.js';
import { log, print } from '../terminal/text.js';
import { newResultsPath, saveRun } from './save-run.js';

/**
 * What has been built, and the way to measure that, which gives the results.
 * @typedef {{bundles: import('../files.js').Bundle[], measure: (signal: AbortSignal) => Promise<string>}} Built
 */
/** @typedef {(inputs?: Inputs) => Promise<Built>} Build tells `inputs` what it reads */

// Polling also sees what notifications miss: a file replaced by renaming, a network's or a
// container's file system. It stops while anything is measured.
const POLL_MS = 150;
const POLL_SHARE = 0.05;

/**
 * @param {Inputs} inputs
 * @returns {Promise<string[]>} the files saved; none if only a searched folder has changed
 */
async function nextChange(inputs) {
  for (;;) {
    const began = performance.now();
    const { files, folders } = inputs.changes();
    await sleep(Math.max(POLL_MS, (performance.now() - began) / POLL_SHARE));
    // Asked again, since an editor may take several steps to save.
    if (files.length || folders.length) return inputs.changes().files;
  }
}

/**
 * @template T
 * @param {Promise<T>} work
 * @returns {Promise<T | UserError>}
 */
function orRefusal(work) {
  return work.catch((error) => (error instanceof UserError ? error : Promise.reject(error)));
}

/**
 * @param {import('./outputs.js').Outputs} outputs
 * @param {string} before
 * @param {string} now
 */
async function showChange(outputs, before, now) {
  const { report } = outputs;
  const earlier = { name: 'the run before', content: before };
  const reports = outputs.compare(earlier, { name: 'this run', content: now }, []);
  // Any other format is for a program to read.
  const printed = report.format === 'table';
  const { text } = reports.render({
    format: 'change',
    ...(printed && { terminal: report.terminal }),
  });
  reports.release();
  await (printed ? print(`\n${text}`) : log(`\n${text.trimEnd()}`));
}

/**
 * Goes on until Ctrl-C.
 * @param {import('./job.js').Job} job
 * @param {Build} buildOnce
 */
async function watch(job, buildOnce) {
  partSources(job.sources.names);
  const signal = interruptSignal();
  let measuring = false;
  // A measurement stops by itself and is reported. Nothing else is worth waiting for.
  signal.addEventListener('abort', () => measuring || process.exit(EXIT.interrupted));

  const inputs = new Inputs();
  let [lastBuild, lastResults] = ['', ''];
  const session = newResultsPath(job.outputs);
  /** @param {Built} built */
  const measure = async (built) => {
    measuring = true;
    const run = async () => {
      const content = await built.measure(signal);
      await saveRun(job, content, session);
      return content;
    };
    const results = await run().finally(() => (measuring = false));
    const before = lastResults;
    lastResults = results;
    if (before && !signal.aborted) await showChange(job.outputs, before, results);
  };
  for (let saved = /** @type {string[]} */ ([]); ; saved = await nextChange(inputs)) {
    if (saved.length) log(`\n${saved.map((file) => path.relative('', file)).join(', ')} changed`);
    const built = await orRefusal(buildOnce(inputs));
    const build =
      built instanceof UserError ? built.message : built.bundles.map(({ folder }) => folder).join();
    // A new file in a searched folder, such as the results, seldom changes the build.
    if (!saved.length && build === lastBuild) continue;
    lastBuild = build;
    const failure = built instanceof UserError ? built : await orRefusal(measure(built));
    if (signal.aborted) return EXIT.interrupted;
    if (failure) log(`twintick: ${failure.message}`);
    log('Watching for changes; Ctrl-C ends it');
  }
}

/**
 * Builds, measures, saves and reports: once, or with `--watch` after every save.
 * @param {import('./job.js').Job} job
 * @param {Build} build
 * @returns {Promise<number>} the exit status
 */
export async function onceOrWatching(job, build) {
  if (job.sources.watch) return watch(job, build);
  const { measure } = await build();
  return saveRun(job, await measure(interruptSignal()));
}
