// This browser as the one column of a run.

import { chooseModule, readJob, suitesOf } from '../../portable/manifest.js';
import { unseen, whyUnavailable } from '../../portable/module.js';
import { launchInPage } from '../agent/page-agent.js';
import { launchInWorker } from '../agent/worker-agent.js';
import { browser, takeHidden } from './browser.js';
import { readBytes, readText } from './embedded.js';
import { stoppedWorkersGone, watchWorkers } from './stopped-workers.js';

/** @import {Manifest} from '../../portable/manifest.js' */
/** @import {Action, Outcome, SkipReason} from '../../portable/types.js' */
/** @import {Agent, Column} from '../../portable/drive.js' */

/**
 * @typedef {object} ColumnSettings
 * @property {string[]} suites
 * @property {boolean} mainThread
 * @property {AbortSignal} signal ends the wait for a stopped Worker
 * @property {(line: string) => void} print
 * @property {(launch: Action, outcome: Outcome) => void} [onStart]
 * @property {() => Promise<void>} [beforeRequest] nothing is measured until it ends
 */

/**
 * @param {string} variant
 * @param {boolean} mainThread
 * @returns {SkipReason | undefined}
 */
export function whyNotHere(variant, mainThread) {
  const reason = whyUnavailable(variant);
  if (!mainThread || variant !== 'threads') return reason;
  return reason === 'not_isolated' ? 'not_isolated_main_thread' : (reason ?? 'main_thread');
}

/**
 * @param {Manifest} manifest
 * @param {Action} action
 * @param {ColumnSettings} settings
 * @returns {Agent}
 */
function launch(manifest, action, { mainThread, signal, print, onStart, beforeRequest }) {
  /** @type {Agent | undefined} */
  let agent;
  /** @type {ReturnType<typeof watchWorkers> | undefined} */
  let workers;
  let killed = false;
  let busy = true;

  /** @returns {Promise<Outcome>} */
  async function start() {
    const skip_reason = whyNotHere(action.variant, mainThread);
    if (skip_reason) return { kind: 'unavailable', skip_reason };
    const choice = chooseModule(manifest, action, browser.cores, document.baseURI);
    const [script, job] = await Promise.all([
      readText(`${choice.stem}.js`),
      readJob(choice, readBytes),
    ]);
    if (killed) return { kind: 'timed_out' };
    const host = mainThread ? launchInPage : launchInWorker;
    workers = mainThread ? undefined : watchWorkers(script);
    agent = host(workers?.script ?? script, { ...job, wasm: unseen(job.wasm) }, print);
    const outcome = await agent.started;
    busy = false;
    Object.assign(outcome.hello?.environment ?? {}, browser);
    onStart?.(action, outcome);
    takeHidden();
    return job.script ? outcome : { ...outcome, module_bytes: job.wasm.length };
  }

  /** The driver waits for this before its next launch, and outside that one's time-out. */
  function gone() {
    workers?.stopped(busy);
    return stoppedWorkersGone(signal);
  }

  return {
    started: start().catch((error) => ({
      kind: 'crashed',
      crash: { cause: 'not_started', detail: String(error) },
    })),
    async ask(request) {
      await beforeRequest?.();
      if (killed || !agent) return { kind: 'timed_out' };
      busy = true;
      const outcome = await agent.ask(request);
      busy = false;
      return { ...outcome, tab_hidden: takeHidden() };
    },
    lastOutput: async () => agent?.lastOutput?.(),
    async close() {
      await agent?.close();
      await gone();
    },
    async kill() {
      killed = true;
      await agent?.kill();
      await gone();
    },
  };
}

/** @param {boolean} mainThread */
function targetName(mainThread) {
  return browser.engine.toLowerCase() + (mainThread ? ' main thread' : '');
}

/**
 * @param {Manifest} manifest
 * @param {ColumnSettings} settings
 * @returns {Column}
 */
export function pageColumn(manifest, settings) {
  return {
    name: targetName(settings.mainThread),
    suites: suitesOf(manifest, 'wasm').filter(({ name }) => settings.suites.includes(name)),
    provenance: manifest.provenance,
    launch: (action) => launch(manifest, action, settings),
  };
}
