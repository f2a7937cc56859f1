// Has a remote browser run a bundle's page, and collects what it measures.

import { outputRelay } from '../targets/output.js';
import { Progress } from '../terminal/progress.js';
import { log } from '../terminal/text.js';
import { Connection } from './connection.js';
import { loadPage } from './load-page.js';

/** @import {RemoteRun} from '../../portable/types.js' */
/** @import {News} from '../../portable/page.js' */
/** @import {RemoteTarget} from '../targets/target.js' */

/** The fewest that give an unpaired ratio an interval. */
const DEFAULT_ROUNDS = 4;
/** A short --timeout is meant for benchmarks, not for a browser's start. */
const MIN_PATIENCE_SECONDS = 30;

/**
 * @param {Connection} connection
 * @param {string} name
 * @param {Progress} display
 * @param {(results: string) => void} collect
 */
async function follow(connection, name, display, collect) {
  const relay = outputRelay(name);
  try {
    for (let running = true; running;) {
      /** @type {News} */
      const news = JSON.parse(String(await connection.evaluate('return twintickRemote.news()')));
      if (news.results) collect(news.results);
      relay(news.output);
      if (news.progress) {
        const { fraction, activity, round } = news.progress;
        display.show({ stage: 'measuring', progress: fraction, activity, round });
      }
      running = news.phase === 'running';
      if (!running && news.phase !== 'done')
        throw new Error(news.problem || 'it was cancelled there');
    }
  } finally {
    display.end();
  }
}

/**
 * Never rejects: a failure is part of the answer.
 * @param {RemoteTarget} target
 * @param {{bundle: import('../files.js').Bundle, url: string}} page
 * @param {Pick<import('../driver/session.js').Session, 'plan' | 'display'>} session
 * @param {AbortSignal} signal
 * @returns {Promise<RemoteRun>}
 */
export async function runPage({ name, endpoint }, { bundle, url }, { plan, display }, signal) {
  const rounds = plan.rounds ?? DEFAULT_ROUNDS;
  /** @type {RemoteRun} */
  const run = { name, rounds };
  if (signal.aborted) return { ...run, interrupted: true };
  log(`Measuring on ${name}`);
  const patience = Math.max(plan.timeout_seconds ?? 0, MIN_PATIENCE_SECONDS);
  const connection = new Connection(endpoint, patience, signal);
  let stage = 'could not start a WebDriver session';
  let started = false;
  try {
    run.engine_version = await connection.open();
    stage = 'could not load the page';
    run.note = await loadPage(connection, bundle.folder, url);
    stage = 'lost the remote browser';
    const asked = JSON.stringify({ ...plan, rounds, baseline: '' });
    const variables = JSON.stringify(bundle.variables ?? {});
    await connection.evaluate('twintickRemote.start(...arguments)', asked, variables);
    started = true;
    await follow(connection, name, new Progress(display), (results) => (run.results = results));
  } catch (error) {
    const cause = endpoint.censor(/** @type {Error} */ (error).message).split('\n')[0];
    if (!signal.aborted) run.failure = `${stage}: ${cause.slice(0, 300)}`;
  }
  if (started && signal.aborted) {
    const last = await connection.evaluateAtLast('return twintickRemote.stop()');
    if (last) run.results = String(last);
  }
  await connection.close();
  return { ...run, interrupted: signal.aborted };
}
