// The side of bench.js that a driver starts: it hosts one module and answers on a channel.

import { once } from 'node:events';
import { readSync, writeSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { readJob } from '../portable/manifest.js';
import { hostModule } from '../portable/host-module.js';
import { filesBelow } from './inputs/host-files.js';
import { readModule } from './load-core.js';
import { CHANNEL } from './targets/channel.js';

/** @import {Outcome} from '../portable/types.js' */

const block = Buffer.alloc(65536);

/**
 * Blocks, so that the process is wholly idle while another target samples. The driver sends one
 * request at a time, so a read never runs into the next.
 */
function readRequest() {
  const blocks = [];
  do {
    const count = readSync(CHANNEL, block);
    if (count === 0) return null;
    blocks.push(Buffer.from(block.subarray(0, count)));
  } while (blocks.at(-1)?.at(-1) !== 0x0a);
  return Buffer.concat(blocks).toString();
}

/**
 * @param {number} descriptor
 * @param {string} line
 */
function writeLine(descriptor, line) {
  const bytes = Buffer.from(`${line}\n`);
  for (let sent = 0; sent < bytes.length;) {
    try {
      sent += writeSync(descriptor, bytes, sent);
    } catch (error) {
      // Node makes a standard stream non-blocking once a thread's Worker has touched it. Any other
      // failure means that the driver is gone, and a benchmark must not get to ignore that.
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'EAGAIN') process.exit(1);
    }
  }
}

function engine() {
  const { bun, node, v8 } = process.versions;
  return bun
    ? { engine: 'Bun', engine_version: `${bun} (JavaScriptCore)` }
    : { engine: 'Node.js', engine_version: `${node} (V8 ${v8.split('-')[0]})` };
}

/** While the main thread computes, all CPU time beyond the wall time is another thread's. */
function backgroundMs() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000 - performance.now();
}

/** @type {import('../portable/marks.js').StartThread} */
async function startThread(body, data) {
  const { Worker } = await import('node:worker_threads');
  const source = `const { parentPort, workerData } = require('node:worker_threads');
    (${body})(workerData, () => parentPort.postMessage(0));`;
  const thread = new Worker(source, { eval: true, workerData: data });
  await once(thread, 'message');
  thread.unref();
}

/**
 * @param {string} bundle
 * @param {import('../portable/manifest.js').ModuleChoice & {profile?: boolean, roots?: string[]}} choice the
 *   variables, the folder and the roots of the files follow, as the first line on the channel
 */
export async function serveDriver(bundle, { profile, ...choice }) {
  Object.assign(choice, JSON.parse(readRequest() ?? '{}'));
  const stopProfiler =
    profile && (await (await import('./profile/own-thread.js')).profileOwnThread());
  /** @type {() => void} */
  let answered = () => {};
  /** @param {Outcome} outcome */
  const send = (outcome, blocking = false) => {
    Object.assign(outcome.hello?.environment ?? {}, engine());
    if (stopProfiler && outcome.reply?.done) outcome.recording = stopProfiler();
    writeLine(CHANNEL, JSON.stringify(outcome));
    if (outcome.kind !== 'ok') process.exit(1);
    if (!blocking) answered();
  };
  const job = await readJob(choice, (file) => readFile(path.join(bundle, file)));
  const module = hostModule(job, {
    send,
    files: filesBelow(...(choice.roots ?? ['/'])),
    awaitRequest: readRequest,
    print: (line) => writeLine(2, line),
    setImmediate: (callback) => setImmediate(callback),
    startThread,
    backgroundMs: job.variant === 'threads' ? undefined : backgroundMs,
  });
  process.on('uncaughtException', (error) => module.fail(error));
  process.on('beforeExit', () => send({ kind: 'crashed', crash: { cause: 'nothing_to_resume' } }));

  if (await module.start(readModule(path.join(bundle, choice.stem)).factory)) {
    for (let request = readRequest(); request !== null; request = readRequest()) {
      const reply = new Promise((resolve) => (answered = () => resolve(undefined)));
      module.serve(request);
      await reply;
    }
  }
  process.exit(0);
}
