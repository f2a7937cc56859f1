import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { Inbox } from '../../portable/inbox.js';
import { guard, killGroup } from '../guard.js';
import { CHANNEL } from './channel.js';

/** @import {Crash, Outcome} from '../../portable/types.js' */

/**
 * @typedef {object} Command
 * @property {string} program
 * @property {string[]} args
 * @property {NodeJS.ProcessEnv} env
 * @property {string} [cwd]
 * @property {string} [argv0]
 * @property {(number | 'ignore' | 'pipe')[]} [stdio] with a pipe for the channel
 * @property {object} [firstMessage] goes before any request
 * @property {(message: any, greeted: boolean) => Outcome} interpret a message on the channel
 * @property {(text: string) => void} onOutput
 */

/**
 * A measuring process. It leads a process group of its own: Ctrl-C then reaches the driver alone,
 * and what a benchmark has started ends with it.
 * @param {Command} command
 * @returns {import('../../portable/drive.js').Agent & {pid: number | undefined, next: () => Promise<Outcome>}}
 */
export function launchProcess({ program, args, firstMessage, interpret, onOutput, ...options }) {
  const child = spawn(program, args, {
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    ...options,
    detached: true,
  });
  guard(child);
  const channel = /** @type {import('node:net').Socket} */ (child.stdio[CHANNEL]);
  const inbox = new Inbox();
  let greeted = false;
  let lastOutput = '';
  /** @type {string[]} the last that a native program has looked for before its hello */
  let missing = [];

  for (const stream of [child.stdout, child.stderr]) {
    stream?.setEncoding('utf8').on('data', (/** @type {string} */ text) => {
      lastOutput = (lastOutput + text).slice(-500);
      onOutput(text);
    });
  }
  // A broken channel means that the process has ended, and its exit says why.
  createInterface(channel.on('error', () => {}))
    .on('error', () => {})
    .on('line', (line) => {
      try {
        const message = JSON.parse(line);
        if (message.missing_file !== undefined) {
          missing = [...missing.slice(-7), message.missing_file];
          return;
        }
        inbox.put(interpret(message, greeted));
        missing = [];
        greeted = true;
      } catch {
        inbox.put({ kind: 'crashed', crash: { cause: 'channel_misused' } });
      }
    });

  const closed = new Promise((resolve) => child.on('close', resolve));
  /** @type {Promise<Crash>} */
  const end = new Promise((resolve) => {
    child.on('error', (error) => resolve({ cause: 'not_started', detail: error.message }));
    child.on('exit', async (status, signal) => {
      // Its last output is still on the way, unless something that it started holds the pipes.
      await Promise.race([closed, setTimeout(1000, undefined, { ref: false })]);
      for (const stream of child.stdio) stream?.destroy();
      resolve(
        signal ? { cause: 'signal', detail: signal } : { cause: 'exit', status: status ?? 0 },
      );
    });
  });
  const ended = end.then((crash) =>
    inbox.put({
      kind: 'crashed',
      crash: { ...crash, last_output: lastOutput },
      missing_files: missing,
    }),
  );
  const send = (/** @type {object} */ message) => channel.write(`${JSON.stringify(message)}\n`);
  if (firstMessage) send(firstMessage);

  return {
    pid: child.pid,
    started: inbox.take(),
    ask(request) {
      lastOutput = '';
      send(request);
      return inbox.take();
    },
    next: () => inbox.take(),
    lastOutput: async () => lastOutput,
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
