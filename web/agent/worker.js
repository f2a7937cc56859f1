// The Worker that hosts a measuring module. The module's script comes just before this one.

import { hostModule } from '../../portable/host-module.js';
import { makeSetImmediate } from './immediate.js';
import { collect } from './request-buffer.js';
import { servedFiles } from './served-files.js';

/**
 * A sliced call blocks between turns, and a suite with its own `main` always. It then takes its requests from the request buffer; without shared
 * memory it answers only `errand`, over and over until that is done.
 * @typedef {object} Start
 * @property {import('../../portable/module.js').Job} job
 * @property {Blob} script
 * @property {SharedArrayBuffer} [requestBuffer]
 * @property {string} [errand]
 */

/** Output beyond this would flood the page with messages. */
const MAX_LINES = 1000;

/** @type {import('../../portable/marks.js').StartThread} */
function startThread(body, data) {
  const source = `onmessage = ({ data }) => (${body})(data, () => postMessage(0));`;
  const thread = new Worker(URL.createObjectURL(new Blob([source], { type: 'text/javascript' })));
  thread.postMessage(data);
  return new Promise((resolve, reject) => {
    thread.onmessage = () => resolve();
    thread.onerror = ({ message }) => reject(new Error(message));
  });
}

/** @param {Start} start */
async function host({ job, script, requestBuffer, errand }) {
  let lines = 0;
  let nextErrand = errand ?? null;
  const module = hostModule(job, {
    script,
    files: job.filesUrl ? servedFiles(job.filesUrl) : undefined,
    setImmediate: makeSetImmediate(),
    startThread,
    send(outcome, blocking) {
      if (outcome.reply?.done) nextErrand = null;
      postMessage({ outcome, blocking });
    },
    print(line) {
      if (lines++ < MAX_LINES || job.program) postMessage({ line });
    },
    awaitRequest: () => (requestBuffer ? collect(requestBuffer) : nextErrand),
  });
  addEventListener('error', (event) => {
    event.preventDefault();
    module.fail(event.error ?? event.message);
  });
  addEventListener('unhandledrejection', (event) => {
    event.preventDefault();
    module.fail(event.reason);
  });
  self.onmessage = ({ data }) => module.serve(data);
  if (!(await module.start(/** @type {any} */ (self).createModule))) postMessage({ ended: true });
}

// The page replaces this Worker if it gets stuck in here.
self.Worker = new Proxy(Worker, {
  construct(...what) {
    postMessage({ startingWorker: true });
    try {
      return Reflect.construct(...what);
    } finally {
      postMessage({ startingWorker: false });
    }
  },
});

self.onmessage = ({ data }) => host(data);
