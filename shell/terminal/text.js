// What goes to the terminal, besides the progress line's content.

let statusLine = '';

/**
 * Text of any origin with its control characters made visible.
 * @param {string} text
 */
export function printable(text) {
  return text.replace(
    /(?![\n\t])\p{Control}/gu,
    (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`,
  );
}

/**
 * Replaces the last line of a terminal. Wrapping is off meanwhile, or it could not be rewritten.
 * @param {string} text empty to erase it
 */
export function showStatus(text) {
  if (!process.stderr.isTTY || text === statusLine) return;
  statusLine = text;
  process.stderr.write(`\r\x1b[K\x1b[?7l${printable(text).replaceAll('\n', ' ')}\x1b[?7h`);
}

/**
 * A line on standard error.
 * @param {string} line
 */
export function log(line) {
  showStatus('');
  process.stderr.write(`${printable(line)}\n`);
}

/**
 * Writes to standard output, and waits until it has all gone out.
 * @param {string} text
 * @returns {Promise<void>}
 */
export function print(text) {
  return new Promise((resolve) => process.stdout.write(text, () => resolve()));
}
