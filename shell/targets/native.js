import path from 'node:path';
import { UserError } from '../../portable/errors.js';
import { localInputs, watchingOriginals } from '../inputs/index.js';
import { CHANNEL } from './channel.js';
import { launchProcess } from './process.js';

/**
 * @param {import('./target.js').Settings} settings
 * @returns {import('./target.js').Target}
 */
export function nativeTarget({ name, flags, clock, onOutput }) {
  if (flags.length > 0) {
    throw new UserError('--targets: native has no engine to take flags; compiler flags follow --');
  }
  return {
    name,
    build: 'native',
    launch(bundle, action) {
      const { folder, manifest } = bundle;
      const inputs = localInputs(bundle);
      const program = manifest.suites.find((suite) => suite.name === action.suite)?.native;
      /** @type {import('./process.js').Command} */
      const command = {
        program: path.join(folder, program ?? ''),
        args: action.arguments,
        cwd: inputs.folder,
        env: {
          ...inputs.variables,
          TWINTICK_CHANNEL: String(CHANNEL),
          TWINTICK_CLOCK: clock,
          TWINTICK_LISTING: action.round === null ? '1' : undefined,
          TWINTICK_MEMORY_CAP: String(action.memory_mib ?? 0),
        },
        interpret(message, greeted) {
          if ('crash' in message) return { kind: 'crashed', message: message.crash };
          return { kind: 'ok', [greeted ? 'reply' : 'hello']: message };
        },
        onOutput,
      };
      return watchingOriginals(bundle, () => launchProcess(command));
    },
  };
}
