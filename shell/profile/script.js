// Names the samples of a benchmark in JavaScript, and says to which layer of a call each belongs.
// Its modules are profiled as they ship, so a wasm function has only the name that the engine knows.

import { readFileSync } from 'node:fs';
import path from 'node:path';
import { CODE_NAME, linkedFile, originOf } from '../../portable/script/index.js';
import { Profile } from './profile.js';
import { INTO_WASM, OUT_OF_WASM } from './wasm.js';

/** @import {ProfiledFunction} from '../../portable/types.js' */
/** @import {Linked} from '../../portable/script/index.js' */
/** @import {EngineFrame} from './wasm.js' */

const COLLECTING = /^\(garbage collector\)$|GC|[nN]ursery|::gc::/;
const PLUMBING = /^\(root\)$|^js::RunScript$|^Worker\w+::/;

/** @param {EngineFrame} frame */
const urlOf = (frame) => ('script' in frame && frame.script?.url) || '';
/** Firefox calls it after the script that has evaluated it. @param {EngineFrame} frame */
const isOfScript = (frame) => urlOf(frame) === CODE_NAME || urlOf(frame).endsWith('> eval');
/** @param {EngineFrame} frame */
const isOfHost = (frame) => /^blob:\S+$|\/bench\.js$|\/wasm\/[^/]+\.js$/.test(urlOf(frame));

/**
 * @param {EngineFrame} frame
 * @param {Linked} linked
 * @param {ProfiledFunction} [caller]
 * @returns {ProfiledFunction}
 */
function describe(frame, linked, caller) {
  const { name = '' } = frame;
  if ('offset' in frame || /\.wasm$/.test(urlOf(frame))) {
    const index = /^(?:\$func|wasm-function\[)(\d+)/.exec(name)?.[1];
    return { name: index ? `(wasm function ${index})` : name.replace(/^\$/, ''), layer: 'wasm' };
  }
  if (isOfScript(frame)) {
    const { file = '', line = 0 } = originOf(linked, frame.script?.line ?? 0) ?? {};
    const layer = linked.glue.includes(file) ? 'glue' : 'script';
    return { name: name || `(${path.basename(file)}:${line})`, file, line, layer };
  }
  // Embind writes its callers as it starts.
  if (frame.isGenerated || urlOf(frame).endsWith('> Function'))
    return { name: `${name} (generated)`.trim(), layer: 'glue' };
  if (OUT_OF_WASM.test(name)) return { name: '(wasm to JS)', layer: 'boundary' };
  if (INTO_WASM.test(name)) return { name: '(JS to wasm)', layer: 'boundary' };
  if (!frame.script && COLLECTING.test(name))
    return { name: '(garbage collector)', layer: 'garbage' };
  // What is built into the engine works for its caller.
  return { name: name || '(anonymous)', layer: caller?.layer ?? 'engine' };
}

/**
 * @param {string} folder of the bundle
 * @param {string} suite
 * @param {Parameters<typeof linkedFile>[1]} platform
 * @param {import('./wasm.js').EngineSample[]} samples
 */
export function scriptProfile(folder, suite, platform, samples) {
  const file = path.join(folder, 'wasm', linkedFile(suite, platform));
  const linked = JSON.parse(readFileSync(file, 'utf8'));
  const profile = new Profile(false);
  for (const { frames } of samples) {
    const first = frames.findIndex(isOfScript);
    const own = frames.slice(first < 0 ? frames.findLastIndex(isOfHost) + 1 : first);
    /** @type {ProfiledFunction[]} */
    const stack = [];
    for (const frame of own.filter(({ name = '' }) => !PLUMBING.test(name)))
      stack.push(describe(frame, linked, stack.at(-1)));
    if (stack.length === 0) stack.push({ name: '(the loop)', layer: 'script' });
    profile.addSample(stack.map((each) => ({ frame: profile.frame(each), line: 0 })));
  }
  return profile;
}
