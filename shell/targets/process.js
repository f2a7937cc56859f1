import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { CHANNEL } from '../child.js';
import { guard, killGroup } from '../guard.js';
import { Inbox } from '../../portable/inbox.js';

/** @import {Outcome} from '../../portable/types.js' */

/** @type {Partial<Record<NodeJS.Signals, string>>} */
const CAUSES = {
  SIGSEGV: 'segmentation fault',
  SIGBUS: 'bus error',
  SIGABRT: 'aborted',
  SIGFPE: 'arithmetic fault, such as a division by zero',
  SIGILL: 'illegal instruction or trap',
  SIGTRAP: 'trap',
  SIGKILL: 'killed, most likely for running out of memory',
};

/**
 * @param {number | null} status
 * @param {NodeJS.Signals | null} signal
 * @param {string} lastWords the end of what it printed
 * @param {boolean} greeted
 */
function causeOfEnd(status, signal, lastWords, greeted) {
  const exit = greeted ? `called exit(${status})` : `exited with status ${status}`;
  const cause = signal ? `${CAUSES[signal] ?? 'killed'} (${signal})` : exit;
  const lastLine = lastWords.trim().split('\n').at(-1)?.trim();
  return lastLine && (signal === 'SIGABRT' || !greeted) ? `${cause}: ${lastLine}` : cause;
}

/**
 * @typedef {object} Command
 * @property {string} program
 * @property {string[]} args
 * @property {NodeJS.ProcessEnv} env over the driver's own
 * @property {(message: any, greeted: boolean) => Outcome} interpret a message on the channel
 * @property {(text: string) => void} onOutput
 */

/**
 * A measuring process. It leads a process group of its own: Ctrl-C then reaches the driver alone,
 * and what a benchmark has started ends with it.
 * @param {Command} command
 * @returns {import('../../portable/drive.js').Agent & {pid: number | undefined}}
 */
export function launchProcess({ program, args, env, interpret, onOutput }) {
  const child = spawn(program, args, {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    detached: true,
  });
  guard(child);
  const channel = /** @type {import('node:net').Socket} */ (child.stdio[CHANNEL]);
  const inbox = new Inbox();
  let greeted = false;
  let lastWords = '';

  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding('utf8').on('data', (/** @type {string} */ text) => {
      lastWords = (lastWords + text).slice(-500);
      onOutput(text);
    });
  }
  // A broken channel means that the process has ended, and its exit says why.
  createInterface(channel.on('error', () => {}))
    .on('error', () => {})
    .on('line', (line) => {
      try {
        inbox.put(interpret(JSON.parse(line), greeted));
        greeted = true;
      } catch {
        const message = `it wrote to descriptor ${CHANNEL}, which is the driver's channel`;
        inbox.put({ kind: 'crashed', message });
      }
    });

  const closed = new Promise((resolve) => child.on('close', resolve));
  const ended = new Promise((resolve) => {
    child.on('error', (error) => resolve(`cannot be started: ${error.message}`));
    child.on('exit', async (status, signal) => {
      // Its last output is still on the way, unless something that it started holds the pipes.
      await Promise.race([closed, setTimeout(1000, undefined, { ref: false })]);
      for (const stream of child.stdio) stream?.destroy();
      resolve(causeOfEnd(status, signal, lastWords, greeted));
    });
  }).then((message) => inbox.put({ kind: 'crashed', message }));

  return {
    pid: child.pid,
    started: inbox.take(),
    ask(request) {
      lastWords = '';
      channel.write(`${JSON.stringify(request)}\n`);
      return inbox.take();
    },
    close() {
      channel.end();
      return ended;
    },
    kill() {
      killGroup(child);
      return ended;
    },
  };
}
