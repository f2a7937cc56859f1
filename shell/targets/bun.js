import { spawnSync } from 'node:child_process';
import which from 'which';
import { UserError } from '../../portable/errors.js';
import { MissingTarget } from './find-browser.js';
import { scriptTarget } from './node.js';

/**
 * Bun, for JavaScriptCore. It is never pinned: its compiler threads start late, and would inherit
 * the pin.
 * @param {import('./target.js').Settings} settings
 */
export function bunTarget(settings) {
  const setting = process.env.TWINTICK_BUN;
  const program = which.sync(setting || 'bun', { nothrow: true });
  if (!program) {
    throw new MissingTarget(
      setting
        ? `bun was not found: TWINTICK_BUN names ${setting}, which is not a program`
        : 'bun was not found; put it on PATH (conda-forge has it) or set TWINTICK_BUN to its path',
    );
  }
  const { stdout, stderr } = spawnSync(program, [...settings.flags, '-p', 'typeof Bun'], {
    encoding: 'utf8',
    timeout: 30_000,
  });
  if (stdout?.trim() !== 'object') {
    const cause = stderr?.trim().split('\n')[0] || `${program} does not run as Bun`;
    throw new UserError(`target ${settings.name}: ${cause}`);
  }
  return scriptTarget(program, () => [], { ...settings, pinCpu: null });
}
