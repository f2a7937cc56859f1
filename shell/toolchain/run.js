import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { UserError } from '../../portable/errors.js';
import { cachePath } from '../cache/entries.js';
import { fullDiskBehind } from '../full-disk.js';
import { guard } from '../guard.js';

/**
 * @typedef {object} RunOptions
 * @property {string} [cwd]
 * @property {NodeJS.ProcessEnv} [env]
 * @property {number} [timeout] milliseconds
 * @property {(text: string) => void} [onOutput]
 * @property {(line: string) => void} [onLine] takes standard output, which is then not kept
 */

/** A tool ended badly; the message has its output. */
export class ToolError extends UserError {
  /**
   * @param {string} summary
   * @param {string} output
   * @param {NodeJS.Signals | null} signal
   */
  constructor(summary, output, signal) {
    super(output ? `${summary}:\n${output}` : summary);
    this.output = output;
    this.signal = signal;
  }
}

/**
 * Runs a tool without a shell. `output` is both streams in the order they came.
 * @param {string} failure what to say above the output if it fails
 * @param {string[]} command
 * @param {RunOptions} [options]
 * @returns {Promise<{stdout: string, output: string}>}
 */
export function run(failure, [program, ...args], { onOutput, onLine, ...options } = {}) {
  return new Promise((resolve, reject) => {
    // A tool that outlived us would go on writing into a folder whose lock we no longer hold.
    const child = guard(
      spawn(program, args, { ...options, detached: true, stdio: ['ignore', 'pipe', 'pipe'] }),
    );
    let stdout = '';
    let output = '';
    child.stdout.setEncoding('utf8');
    if (onLine) createInterface({ input: child.stdout }).on('line', onLine);
    else child.stdout.on('data', (text) => (stdout += text));
    for (const stream of [...(onLine ? [] : [child.stdout]), child.stderr.setEncoding('utf8')]) {
      stream.on('data', (text) => {
        output += text;
        onOutput?.(text);
      });
    }
    child.on('error', (error) => (output += error.message));
    child.on('close', (status, signal) => {
      if (status === 0) return resolve({ stdout, output });
      reject(
        fullDiskBehind([program, ...args, options.cwd ?? ''], output, cachePath()) ??
          new ToolError(signal ? `${failure} (${signal})` : failure, output.trimEnd(), signal),
      );
    });
  });
}
