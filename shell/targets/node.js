import { execFile, spawnSync } from 'node:child_process';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { UserError } from '../../portable/errors.js';
import { chooseModule } from '../../portable/manifest.js';
import { machine } from '../driver/machine.js';
import { localInputs, namingOnlyRealFiles } from '../inputs/index.js';
import { JOB_VARIABLE } from './channel.js';
import { launchProcess } from './process.js';

/** @import {Settings, Target} from './target.js' */

/** In KB: nearly all of the usual 8 MB, where V8 would stop at one. */
const NATIVE_SIZED_STACK = '--stack-size=7600';
const JSPI_FLAG = '--experimental-wasm-jspi';

/**
 * Runs the bundle's own bench.js as the measuring process.
 * @param {string} program node, or a runtime like it
 * @param {(variant: string) => string[]} ownFlags what a variant needs beside the user's flags
 * @param {Settings} settings
 * @returns {Target}
 */
export function scriptTarget(program, ownFlags, { name, flags, pinCpu, onOutput }) {
  return {
    name,
    build: 'wasm',
    launch(bundle, action) {
      const inputs = localInputs(bundle);
      const bundleUrl = pathToFileURL(bundle.folder + path.sep).href;
      const choice = chooseModule(bundle.manifest, action, machine.cores, bundleUrl);
      const agent = launchProcess({
        program,
        args: [...ownFlags(action.variant), ...flags, path.join(bundle.folder, 'bench.js')],
        // Not as its own variables: a runtime acts on some of those, and Bun adds to them.
        firstMessage: inputs,
        env: {
          ...process.env,
          [JOB_VARIABLE]: JSON.stringify({
            ...choice,
            variables: undefined,
            profile: action.profile,
          }),
          // Parsing these certificates can take longer than all the rest of Node's start.
          NODE_EXTRA_CA_CERTS: undefined,
        },
        interpret: (outcome) => outcome,
        // A program's error row shows it, and nothing else does.
        onOutput: choice.program && !flags.length ? () => {} : onOutput,
      });
      const started = agent.started.then(async (outcome) => {
        if (!outcome.hello) return outcome;
        Object.assign(outcome.hello.environment, machine, { engine_flags: flags.join(' ') });
        // A Worker that a script starts later on would inherit the pin.
        const hasThreads = action.variant === 'threads' || choice.script;
        const wanted = pinCpu !== null && !hasThreads && action.round !== null;
        const pinned = wanted && (await pinMainThread(agent.pid, pinCpu));
        return pinned ? { ...outcome, pinned_cpu: pinCpu } : outcome;
      });
      // An orderly exit takes a while, and serves only a suite's own `main` or a flag like --cpu-prof.
      const close = async () =>
        (await started).own_main || flags.length > 0 ? agent.close() : agent.kill();
      return namingOnlyRealFiles({ ...agent, started, close }, inputs.folder);
    },
  };
}

/**
 * V8's compiler threads exist by now, so they stay free to use the other processors.
 * @param {number | undefined} pid
 * @param {number} cpu
 */
function pinMainThread(pid, cpu) {
  return promisify(execFile)('taskset', ['-pc', String(cpu), String(pid)]).then(
    () => true,
    () => false,
  );
}

/**
 * @param {string} node
 * @param {string[]} flags
 * @returns {string} what it says against them; empty if it takes them
 */
function objectionTo(node, flags) {
  const { status, stderr, error } = spawnSync(node, [...flags, '-e', ''], {
    encoding: 'utf8',
    timeout: 30_000,
  });
  return status === 0 ? '' : (error?.message ?? stderr.split('\n')[0]) || 'it fails';
}

/**
 * @param {Settings} settings
 * @param {string} [node]
 */
export function nodeTarget(settings, node = process.env.TWINTICK_NODE || process.execPath) {
  const unchecked = settings.flags.length > 0 || node !== process.execPath;
  const objection = unchecked ? objectionTo(node, settings.flags) : '';
  if (objection) throw new UserError(`target ${settings.name}: ${objection}`);
  /** @type {string[] | undefined} */
  let jspiFlags;
  /** @param {string} variant */
  const ownFlags = (variant) => {
    if (variant !== 'jspi') return [NATIVE_SIZED_STACK];
    // Before version 24 Node does not know the flag, and after it has no need of it.
    jspiFlags ??= objectionTo(node, [JSPI_FLAG]) ? [] : [JSPI_FLAG];
    return [NATIVE_SIZED_STACK, ...jspiFlags];
  };
  return scriptTarget(node, ownFlags, settings);
}
