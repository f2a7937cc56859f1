// The profiler of V8's inspector, which Node and Chromium share.

import { INTERVAL_US } from './profile.js';

/** @import {Profiler} from 'node:inspector' */
/** @import {EngineFrame, EngineSample} from './wasm.js' */

/** @param {(method: any, parameters?: object) => unknown} send */
export async function startV8Profiler(send) {
  await send('Profiler.enable');
  await send('Profiler.setSamplingInterval', { interval: INTERVAL_US });
  await send('Profiler.start');
}

/**
 * @param {Profiler.ProfileNode} node
 * @returns {EngineFrame}
 */
function frameOf({ callFrame: { functionName: name, url, lineNumber, columnNumber } }) {
  if (url.startsWith('wasm:')) return columnNumber > 0 ? { offset: columnNumber, name } : { name };
  return url
    ? { name, script: { url, line: lineNumber + 1 } }
    : { name, isGenerated: lineNumber >= 0 };
}

/**
 * @param {Profiler.Profile} profile
 * @param {number} originUs when `performance.now()` was 0, on the profiler's clock
 * @returns {EngineSample[]}
 */
export function v8Samples({ nodes, startTime, samples = [], timeDeltas = [] }, originUs) {
  /** @type {Map<number, EngineFrame[]>} */
  const stacks = new Map();
  // A parent comes before its children.
  for (const node of nodes) {
    const frames = [...(stacks.get(node.id) ?? []), frameOf(node)];
    for (const id of [node.id, ...(node.children ?? [])]) stacks.set(id, frames);
  }
  let timeUs = startTime - originUs;
  return samples.map((id, index) => ({
    time: (timeUs += timeDeltas[index]) / 1000,
    frames: stacks.get(id) ?? [],
  }));
}
