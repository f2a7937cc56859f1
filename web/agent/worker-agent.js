// A measuring module in a Worker, seen from the page.

/* global TWINTICK_WORKER_SOURCE */

import { Inbox } from '../../portable/inbox.js';
import { TAIL_BYTES } from '../../portable/program/output.js';
import { makeRequestBuffer, post } from './request-buffer.js';

/** @import {Job} from '../../portable/module.js' */
/** @import {Outcome} from '../../portable/types.js' */

/** The text of worker.js, which the bundler puts here: a page on file:// cannot load it. */
const workerSource = TWINTICK_WORKER_SOURCE;
/** To start a Worker takes a few milliseconds. */
const PATIENCE_MS = 1500;

/**
 * @param {string} script the module's JavaScript
 * @param {Job} job
 * @param {(line: string) => void} print
 * @param {string} [errand]
 */
function startWorker(script, job, print, errand) {
  const type = 'text/javascript';
  const url = URL.createObjectURL(new Blob([script, '\n;', workerSource], { type }));
  const requestBuffer = crossOriginIsolated ? makeRequestBuffer() : undefined;
  const inbox = new Inbox();
  const state = { blocking: false, ownMain: false };
  /** @type {Worker} */
  let worker;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let watchdog;
  /** @type {() => void} */
  let onEnd = () => {};
  /** @type {Promise<void>} */
  const ended = new Promise((resolve) => (onEnd = resolve));

  /** @type {string[]} */
  const requests = [];
  /** The hello and the replies: those handed on, and those of the present Worker. */
  const outcomes = { told: 0, heard: 0 };
  /** A suite's later requests build on its replies, and its `main` may have had effects. */
  const canRepeat = () => job.program || outcomes.told <= (state.blocking ? 0 : 1);

  /**
   * @param {Outcome} outcome
   * @param {boolean} blocking
   */
  function hear(outcome, blocking) {
    if (outcomes.heard++ < outcomes.told && outcome.kind === 'ok') {
      const request = requests[outcomes.heard - 1];
      if (request) worker.postMessage(request);
      return;
    }
    outcomes.told++;
    state.blocking = blocking;
    state.ownMain ||= Boolean(outcome.own_main);
    inbox.put(outcome);
  }

  /**
   * Firefox 153 now and then deadlocks a Worker as it starts Workers of its own. A new one then
   * takes its place, and is asked what it was asked.
   * @param {number} patienceMs
   */
  function start(patienceMs) {
    worker?.terminate();
    worker = new Worker(url);
    outcomes.heard = 0;
    worker.onmessage = ({ data }) => {
      if ('startingWorker' in data) clearTimeout(watchdog);
      if (data.startingWorker && canRepeat())
        watchdog = setTimeout(start, patienceMs, patienceMs * 1.3);
      if (data.outcome) hear(data.outcome, data.blocking);
      else if (data.ended) onEnd();
      else if ('line' in data) print(data.line);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      inbox.put({ kind: 'crashed', crash: { cause: 'worker_failed', detail: event.message } });
    };
    worker.postMessage({ job, script: new Blob([script], { type }), requestBuffer, errand });
  }
  start(PATIENCE_MS);

  const send = (/** @type {string} */ request) => {
    if (canRepeat()) requests.push(request);
    if (outcomes.heard >= outcomes.told) worker.postMessage(request);
  };
  const stop = () => {
    clearTimeout(watchdog);
    worker.terminate();
    URL.revokeObjectURL(url);
  };
  return { send, requestBuffer, inbox, state, ended, stop };
}

/**
 * @param {string} script the module's JavaScript
 * @param {Job} job
 * @param {(line: string) => void} printLine
 * @returns {import('../../portable/drive.js').Agent}
 */
export function launchInWorker(script, job, printLine) {
  let lastOutput = '';
  const print = (/** @type {string} */ line) => {
    lastOutput = `${lastOutput}${line}\n`.slice(-TAIL_BYTES);
    // A program's error row shows it, and nothing else does.
    if (!job.program) printLine(line);
  };
  let current = startWorker(script, job, print);
  let onErrand = false;

  /**
   * A Worker that blocks and shares no memory cannot be reached, so each benchmark gets its own.
   * @param {string} request
   * @returns {Promise<Outcome>}
   */
  async function askByErrand(request) {
    if (!onErrand) {
      current.stop();
      current = startWorker(script, job, print, request);
      await current.inbox.take();
    }
    const outcome = await current.inbox.take();
    onErrand = outcome.reply?.done === false;
    return outcome;
  }

  return {
    started: current.inbox.take(),
    ask(request) {
      const { send, requestBuffer, inbox, state } = current;
      const text = JSON.stringify(request);
      if (!state.blocking) send(text);
      else if (requestBuffer) post(requestBuffer, text);
      else return askByErrand(text);
      return inbox.take();
    },
    lastOutput: async () => lastOutput,
    async close() {
      const { requestBuffer, state, ended } = current;
      if (state.ownMain && requestBuffer) post(requestBuffer, null);
      if (state.ownMain) await ended;
      current.stop();
    },
    kill: async () => current.stop(),
  };
}
