// What goes to the terminal, besides the progress line's content.

import { fstatSync, writeFileSync } from 'node:fs';
import { promisify } from 'node:util';
import { UserError } from '../../portable/errors.js';
import { causeOf } from '../disk.js';

let statusLine = '';
let readerLeft = false;

/** No suite has run and no results have been read before there is a core module. */
let escapeLine = (/** @type {string} */ line) => line;

/** @param {import('../../portable/core.js').Core} core */
export function escapeWith(core) {
  escapeLine = (line) => core.printable(line);
}

/**
 * Replaces the last line of a terminal. Wrapping is off meanwhile, or it could not be rewritten.
 * @param {string} text empty to erase it
 */
export function showStatus(text) {
  if (!process.stderr.isTTY || text === statusLine) return;
  statusLine = text;
  process.stderr.write(`\r\x1b[K\x1b[?7l${escapeLine(text)}\x1b[?7h`);
}

/**
 * A line on standard error.
 * @param {string} line
 */
export function log(line) {
  showStatus('');
  process.stderr.write(`${line.replace(/[^\n\t]+/g, escapeLine)}\n`);
}

/** @returns {import('../../portable/types.js').Screen} where `print` goes */
export function screen() {
  const { isTTY = false, columns = 0 } = process.stdout;
  const { NO_COLOR = '', TERM = '', COLUMNS = '' } = process.env;
  return { is_terminal: isTTY, columns, no_color: NO_COLOR, term: TERM, columns_variable: COLUMNS };
}

/**
 * Writes to standard output, and waits until it has all gone out. Throws UserError if it cannot.
 * @param {string} text
 */
export async function print(text) {
  const { stdout } = process;
  try {
    // The stream of a file makes one call of write, and ignores how much that has written.
    if (fstatSync(stdout.fd).isFile()) writeFileSync(stdout.fd, text);
    else await promisify(stdout.write).call(stdout, text);
  } catch (error) {
    // A reader such as `head` may stop early.
    readerLeft ||= /** @type {NodeJS.ErrnoException} */ (error).code === 'EPIPE';
    if (!readerLeft) throw new UserError(`standard output: cannot write it: ${causeOf(error)}`);
  }
}
