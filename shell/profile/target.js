// A target that can also launch a process under its profiler.

import { mkdtempSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { NoProfile } from './profile.js';
import { PROFILERS } from './profilers.js';

/** @import {Agent} from '../../portable/drive.js' */
/** @import {Outcome} from '../../portable/types.js' */
/** @import {Settings} from '../targets/target.js' */

/** @param {unknown} error */
function withReason(error) {
  const { message } = /** @type {Error} */ (error);
  const words = message.split('\n').slice(0, 2).join(' ');
  return { reason: error instanceof NoProfile ? message : `its profiler failed: ${words}` };
}

/**
 * The outcome of its last request has the profile, or the reason why there is none.
 * @param {import('./profilers.js').Profiler} profiler
 * @param {Omit<import('./profilers.js').Job, 'folder' | 'atEnd'>} job
 * @returns {Agent}
 */
function profiledAgent(profiler, job) {
  const folder = mkdtempSync(path.join(os.tmpdir(), 'twintick-profile-'));
  const removeFolder = () => rmSync(folder, { recursive: true, force: true });
  /** @type {(() => Promise<unknown>)[]} */
  const ends = [];
  const end = () => Promise.all(ends.splice(0).map((each) => each())).then(removeFolder);
  try {
    const { agent, collect } = profiler.launch({ ...job, folder, atEnd: (it) => ends.push(it) });
    return {
      started: agent.started,
      async ask(request) {
        const outcome = await agent.ask(request);
        if (!outcome.reply?.done || outcome.reply.status !== 'ok') return outcome;
        const profile = await collect({ request, last: outcome }).catch(withReason);
        return { ...outcome, spans: undefined, recording: undefined, profile };
      },
      close: () => agent.close().finally(end),
      kill: () => agent.kill().finally(end),
    };
  } catch (error) {
    /** @type {Promise<Outcome>} */
    const refusal = Promise.resolve({ kind: 'unavailable', profile: withReason(error) });
    return { started: refusal, ask: () => refusal, close: end, kill: end };
  }
}

/**
 * @param {boolean} disassemble
 * @returns {import('../targets/index.js').Adapter}
 */
export function withProfiler(disassemble) {
  return (kind, make, usual) => {
    const profiler = PROFILERS[kind];
    /** @param {Partial<Settings>} more */
    const another = ({ flags = [], ...rest }) =>
      make({ ...usual, ...rest, flags: [...profiler.flags, ...usual.flags, ...flags] });
    const target = another({});
    return {
      name: target.name,
      build: target.build,
      needsTab: target.needsTab,
      usual: target.build === 'wasm' ? make(usual) : undefined,
      launch: (bundle, action) =>
        action.profile
          ? profiledAgent(profiler, { target, another, bundle, action, disassemble })
          : target.launch(bundle, action),
      shutDown: async () => target.shutDown?.(),
    };
  };
}
