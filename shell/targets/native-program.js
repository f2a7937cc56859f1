// A native program that is timed as a whole. src/runner/program/native_linux.cpp is the other side.

import fs from 'node:fs';
import path from 'node:path';
import { PROBE } from '../../portable/manifest.js';
import { BUNDLED_STDIN, concluded, helloOf } from '../../portable/program/index.js';
import { Digest, Output, TAIL_BYTES } from '../../portable/program/output.js';
import { digest, piecesOf } from '../cache/digest.js';
import { cachePath } from '../cache/entries.js';
import { machine } from '../driver/machine.js';
import { CHANNEL } from './channel.js';
import { launchProcess } from './process.js';

/** @import {Outcome} from '../../portable/types.js' */
/** @import {Bundle, Loan} from '../files.js' */

/** A file takes output at its own pace, where a pipe would take it at ours. It has no name. */
function openForOutput() {
  const file = cachePath('held', `output-${digest(process.pid)}`);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  const descriptor = fs.openSync(file, 'w+');
  fs.rmSync(file);
  return descriptor;
}

/**
 * @param {number} descriptor
 * @param {boolean} keeps its text
 * @param {number} [lastBytes] all that is read
 */
function readOutput(descriptor, keeps, lastBytes = Infinity) {
  const output = new Output(keeps);
  const start = Math.max(fs.fstatSync(descriptor).size - lastBytes, 0);
  for (const piece of piecesOf(descriptor, start)) output.add(piece);
  return output;
}

/**
 * @param {Loan} loan
 * @returns {[string, Digest][]}
 */
function writtenIn(loan) {
  const digestOf = (/** @type {string} */ file) => Digest.of(piecesOf(file));
  return loan.written().flatMap(({ name, file, original }) => {
    const now = digestOf(file);
    return original && String(digestOf(original)) === String(now) ? [] : [[name, now]];
  });
}

/**
 * @param {NodeJS.ProcessEnv} env
 * @param {string} folder that it works in
 */
function withProbe(env, folder) {
  return {
    ...env,
    PWD: folder,
    // Its own path may hold a space or a colon, which this list cannot.
    LD_PRELOAD: [`/proc/self/fd/${CHANNEL + 1}`, env.LD_PRELOAD].filter(Boolean).join(':'),
    TWINTICK_PRELOAD: env.LD_PRELOAD,
    // A sanitizer insists on being the first library.
    ASAN_OPTIONS: ['verify_asan_link_order=0', env.ASAN_OPTIONS].filter(Boolean).join(':'),
  };
}

/**
 * An end with status 0 is good only after the reply.
 * @param {Outcome} outcome
 * @returns {Outcome}
 */
function tooEarly(outcome) {
  const { cause, status } = outcome.crash ?? {};
  return cause === 'exit' && !status ? { ...outcome, crash: { cause: 'main_unseen' } } : outcome;
}

/**
 * @param {Bundle} bundle with a loan
 * @param {import('../../portable/program/index.js').Launch} program
 * @param {import('./process.js').Command} command as for a suite
 * @returns {import('../../portable/drive.js').Agent}
 */
export function launchProgram({ folder, manifest, stdin, loan }, program, command) {
  const place = /** @type {Loan} */ (loan);
  const bundled = manifest.data?.files.find((file) => file.path === BUNDLED_STDIN)?.file;
  const input = fs.openSync(bundled ? path.join(folder, bundled) : (stdin ?? '/dev/null'), 'r');
  const probe = fs.openSync(path.join(folder, PROBE), 'r');
  const outputs = [openForOutput(), openForOutput()];
  const agent = launchProcess({
    ...command,
    argv0: program.name,
    args: program.arguments,
    cwd: place.folder,
    env: withProbe(command.env, place.folder),
    stdio: [input, ...outputs, 'pipe', probe],
  });
  for (const descriptor of [input, probe]) fs.closeSync(descriptor);
  const release = () => outputs.splice(0).forEach((descriptor) => fs.closeSync(descriptor));
  const keeps = Boolean(program.times);
  const stderr = () => readOutput(outputs[1], keeps, keeps ? Infinity : 2 * TAIL_BYTES);

  /** One that has been killed leaves nothing. @param {Outcome} outcome */
  const conclude = (outcome) => {
    if (outputs.length === 0) return outcome;
    const stdout = readOutput(outputs[0], keeps, outcome.kind === 'ok' ? Infinity : 2 * TAIL_BYTES);
    return concluded(program, outcome, {
      stdout,
      stderr: stderr(),
      written: () => writtenIn(place),
    });
  };
  return {
    started: agent.started.then(({ hello, ...outcome }) => {
      if (!hello) return conclude(tooEarly(outcome));
      const own = helloOf(program, { ...hello.environment, ...machine });
      return { ...outcome, hello: { ...hello, ...own } };
    }),
    async ask(request) {
      const first = await agent.ask(request);
      if (!first.reply) return conclude(tooEarly(first));
      const end = await agent.next();
      return conclude(end.crash?.cause === 'exit' && !end.crash.status ? first : end);
    },
    lastOutput: async () => readOutput(outputs[1], false, 2 * TAIL_BYTES).tail,
    close: () => agent.close().finally(release),
    kill() {
      release();
      return agent.kill();
    },
  };
}
