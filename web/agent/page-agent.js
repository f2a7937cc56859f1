// A measuring module on the page's own thread. Not for threads, or a suite with its own `main`.

import { Inbox } from '../../portable/inbox.js';
import { hostModule } from '../../portable/host-module.js';
import { makeSetImmediate } from './immediate.js';

const setImmediate = makeSetImmediate();

/**
 * @param {string} script the module's JavaScript
 * @param {import('../../portable/module.js').Job} job
 * @param {(line: string) => void} print
 * @returns {import('../../portable/drive.js').Agent}
 */
export function launchInPage(script, job, print) {
  const inbox = new Inbox();
  const life = new AbortController();
  const { signal } = life;
  /**
   * The module cannot be terminated, but its main loop ends when no turn comes.
   * @param {() => void} turn
   */
  const whileAlive = (turn) => () => signal.aborted || turn();
  const module = hostModule(job, {
    send: (outcome) => inbox.put(outcome),
    awaitRequest: () => null,
    print: job.program ? () => {} : print,
    setImmediate: (turn) => setImmediate(whileAlive(turn)),
  });
  /** @param {Event} event @param {unknown} error */
  const fail = (event, error) => {
    event.preventDefault();
    module.fail(error);
  };
  addEventListener('error', (event) => fail(event, event.error ?? event.message), { signal });
  addEventListener('unhandledrejection', (event) => fail(event, event.reason), { signal });

  const load = new Function('requestAnimationFrame', `${script}\n;return createModule;`);
  module.start(load((/** @type {() => void} */ turn) => requestAnimationFrame(whileAlive(turn))));

  const stop = async () => life.abort();
  return {
    started: inbox.take(),
    ask(request) {
      module.serve(JSON.stringify(request));
      return inbox.take();
    },
    close: stop,
    kill: stop,
  };
}
