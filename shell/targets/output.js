import { log } from '../terminal/text.js';

const MAX_LINES = 20;
const MAX_LINE_LENGTH = 1000;

/**
 * Passes on what suites print on a target. Every sample of every round prints it again, so only
 * the first few different lines are shown.
 * @param {string} target
 * @returns {(text: string) => void}
 */
export function outputRelay(target) {
  const seen = new Set();
  let unfinished = '';
  return (text) => {
    if (seen.size > MAX_LINES) return;
    const lines = (unfinished + text).split('\n');
    unfinished = lines.pop()?.slice(0, MAX_LINE_LENGTH) ?? '';
    for (const line of lines.map((each) => each.slice(0, MAX_LINE_LENGTH))) {
      if (seen.has(line) || seen.size > MAX_LINES) continue;
      seen.add(line);
      log(`[${target}] ${seen.size > MAX_LINES ? '(further output is not shown)' : line}`);
    }
  };
}
