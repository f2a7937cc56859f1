// The Worker that hosts a measuring module. The module's script comes just before this one.

import { MeasuringModule } from '../../shell/agent/module.js';
import { makeSetImmediate } from './immediate.js';
import { collect } from './letterbox.js';

/**
 * A suite with its own `main` blocks. It takes its requests from the letterbox; without shared
 * memory it answers only `errand`, over and over until that is done.
 * @typedef {object} Start
 * @property {import('../../shell/agent/module.js').Job} job
 * @property {Blob} script
 * @property {SharedArrayBuffer} [letterbox]
 * @property {string} [errand]
 */

/** Output beyond this would flood the page with messages. */
const MAX_LINES = 1000;

/** @param {Start} start */
async function host({ job, script, letterbox, errand }) {
  let lines = 0;
  let nextErrand = errand ?? null;
  const module = new MeasuringModule(job, {
    script,
    onLoaded: () => postMessage({ loaded: true }),
    setImmediate: makeSetImmediate(),
    send(outcome) {
      if (outcome.reply?.done) nextErrand = null;
      postMessage({ outcome, blocking: module.hasOwnMain });
    },
    print(line) {
      if (lines++ < MAX_LINES) postMessage({ line });
    },
    awaitRequest: () => (letterbox ? collect(letterbox) : nextErrand),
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

self.onmessage = ({ data }) => host(data);
