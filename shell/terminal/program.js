import { UserError } from '../../portable/errors.js';
import { fullDiskText } from '../full-disk.js';
import { log } from './text.js';

export const EXIT = { fine: 0, failed: 1, badInput: 2, interrupted: 130 };

/**
 * Runs a program's `main`, which returns its exit status. The process ends by itself afterwards,
 * since `process.exit` would cut piped output short.
 * @param {string} name
 * @param {() => Promise<number>} main
 * @param {string} [cache] the folder, to say so if it is full
 */
export function runProgram(name, main, cache) {
  // `print` reports its own failures, and those of `log` have nowhere to go.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  main().then(
    (status) => (process.exitCode = status),
    (error) => {
      const text = error instanceof UserError ? error.message : fullDiskText(error, cache);
      log(`${name}: ${text ?? error?.stack ?? error}`);
      process.exitCode = EXIT.badInput;
    },
  );
}
