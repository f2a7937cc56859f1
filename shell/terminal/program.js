import { UserError } from '../../portable/errors.js';
import { log } from './text.js';

export const EXIT = { fine: 0, failed: 1, badInput: 2, interrupted: 130 };

/**
 * Runs a program's `main`, which returns its exit status. The process ends by itself afterwards,
 * since `process.exit` would cut piped output short.
 * @param {string} name
 * @param {() => Promise<number>} main
 */
export function runProgram(name, main) {
  let status = EXIT.fine;
  process.stdout.on('error', (error) => {
    // A reader such as `head` may stop early.
    if (error.code === 'EPIPE') return;
    log(`${name}: standard output: ${error.message}`);
    process.exitCode = status = EXIT.badInput;
  });
  process.stderr.on('error', () => {});
  main().then(
    (result) => (process.exitCode = status || result),
    (error) => {
      log(`${name}: ${error instanceof UserError ? error.message : (error?.stack ?? error)}`);
      process.exitCode = EXIT.badInput;
    },
  );
}
