import path from 'node:path';
import { UserError } from '../../portable/errors.js';
import { launchOf } from '../../portable/program/index.js';
import { localInputs, watchingOriginals } from '../inputs/index.js';
import { CHANNEL } from './channel.js';
import { launchProgram } from './native-program.js';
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
      const {
        native = '',
        layouts = [],
        program,
      } = manifest.suites.find(({ name }) => name === action.suite) ?? {};
      const files = [native, ...layouts];
      /** @type {import('./process.js').Command} */
      const command = {
        program: path.join(folder, files[action.layout % files.length]),
        args: action.arguments,
        cwd: inputs.folder,
        env: {
          ...inputs.variables,
          TWINTICK_CHANNEL: String(CHANNEL),
          // Only there does Node fork; see src/runner/entry/startup.h.
          TWINTICK_RESTART: process.platform === 'linux' ? '' : undefined,
          TWINTICK_MEMORY_CAP: String(action.memory_mib ?? 0),
        },
        interpret(message, greeted) {
          if ('crash' in message) return { kind: 'crashed', message: message.crash };
          return { kind: 'ok', [greeted ? 'reply' : 'hello']: message };
        },
        onOutput,
      };
      if (program) return launchProgram(bundle, launchOf(program, action), command);
      command.env.TWINTICK_CLOCK = clock;
      command.env.TWINTICK_LISTING = action.round === null ? '1' : undefined;
      return watchingOriginals(bundle, () => launchProcess(command));
    },
  };
}
