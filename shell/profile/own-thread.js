// Profiles the Node process that hosts a module, from inside.

import { Session } from 'node:inspector';
import { startV8Profiler } from './v8.js';

/** @typedef {{profile: import('node:inspector').Profiler.Profile, originUs: number}} NodeRecording */

/** @returns {Promise<() => NodeRecording | undefined>} stops it, even below a call that blocks */
export async function profileOwnThread() {
  const session = new Session();
  session.connect();
  await startV8Profiler((method, parameters) => session.post(method, parameters));
  return () => {
    // A first reading would be late by the code that it loads.
    process.hrtime.bigint();
    const [nowMs, nowUs] = [performance.now(), Number(process.hrtime.bigint()) / 1000];
    /** @type {NodeRecording | undefined} */
    let recording;
    session.post('Profiler.stop', (error, result) => {
      if (error) return;
      // Elsewhere V8 reads another clock than Node does, and the profile's end has to join them.
      const sameUs = process.platform === 'linux' ? nowUs : result.profile.endTime;
      recording = { profile: result.profile, originUs: sameUs - nowMs * 1000 };
    });
    return recording;
  };
}
