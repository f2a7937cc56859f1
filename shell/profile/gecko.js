// Firefox's profiler, which variables start, and which writes its file when the browser ends.

import { originalOffsets } from '../../portable/loop-edges.js';
import { FIRST_SPAN } from '../../portable/spans.js';
import { INTERVAL_US, NoProfile } from './profile.js';

/** @import {EngineFrame, EngineSample} from './wasm.js' */

/** @typedef {{schema: Record<string, number>, data: any[][]}} GeckoTable */
/** @typedef {Record<'samples' | 'markers' | 'stackTable' | 'frameTable', GeckoTable> & {stringTable: string[]}} GeckoThread */
/** @typedef {{threads: GeckoThread[], processes?: GeckoProcess[]}} GeckoProcess */

/** @param {string} file for the profile */
export function geckoVariables(file) {
  return {
    MOZ_PROFILER_STARTUP: '1',
    MOZ_PROFILER_STARTUP_FEATURES: 'js',
    MOZ_PROFILER_STARTUP_FILTERS: 'DOM Worker',
    MOZ_PROFILER_STARTUP_INTERVAL: String(INTERVAL_US / 1000),
    MOZ_PROFILER_SHUTDOWN: file,
  };
}

/**
 * @param {GeckoTable} table
 * @returns {Record<string, any>[]}
 */
function rowsOf({ schema, data }) {
  return data.map((row) =>
    Object.fromEntries(Object.entries(schema).map(([key, at]) => [key, row[at]])),
  );
}

/**
 * @param {string} label
 * @param {(offset: number) => number} inFile
 * @returns {EngineFrame[]} none for an address in the browser's own code
 */
function framesOf(label, inFile) {
  if (label.startsWith('0x')) return [];
  const [, offset] = /WebAssembly\.\w+:(\d+)\)$/.exec(label) ?? [];
  if (offset)
    return [{ offset: inFile(Number(offset)), name: label.split(/ \((?=blob:|http|twintick)/)[0] }];
  const [, name = '', url, line] =
    /^(?:(.*) \()?((?:blob:|https?:|self-hosted|twintick-script).*?):(\d+)(?::\d+|\)$)/.exec(
      label,
    ) ?? [];
  return [url ? { name, script: { url, line: Number(line) } } : { name: label }];
}

/** @type {(process: GeckoProcess) => GeckoThread[]} */
const threadsOf = ({ threads, processes = [] }) => [...threads, ...processes.flatMap(threadsOf)];

/**
 * @param {GeckoProcess} profile
 * @param {import('../../portable/spans.js').Spans} spans
 * @param {Uint8Array} [wasm] the module's file, if its host has changed that
 * @returns {EngineSample[]}
 */
export function geckoSamples(profile, spans, wasm) {
  const inFile = wasm ? originalOffsets(wasm) : Number;
  for (const { markers, samples, stackTable, frameTable, stringTable } of threadsOf(profile)) {
    const mark = rowsOf(markers).find(({ data }) => data?.name === FIRST_SPAN);
    if (!mark) continue;
    const frames = rowsOf(frameTable).map(({ location }) =>
      framesOf(stringTable[location], inFile),
    );
    /** @type {EngineFrame[][]} */
    const stacks = [];
    for (const { prefix, frame } of rowsOf(stackTable))
      stacks.push([...(stacks[prefix] ?? []), ...frames[frame]]);
    return rowsOf(samples).map(({ stack, time }) => ({
      time: time - mark.startTime + spans.mark,
      frames: stacks[stack] ?? [],
    }));
  }
  throw new NoProfile("Firefox's profile does not have the thread that ran it");
}
