// How each kind of target is profiled.

import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { chooseModule } from '../../portable/manifest.js';
import { withinSpans } from '../../portable/spans.js';
import { callAgain } from './again.js';
import { geckoSamples, geckoVariables } from './gecko.js';
import { nativeProfile } from './native.js';
import { NoProfile } from './profile.js';
import { scriptProfile } from './script.js';
import { runTwin } from './twin.js';
import { addV8Details, v8LogFlags } from './v8-log.js';
import { startV8Profiler, v8Samples } from './v8.js';
import { checkHasNames, WasmProfile } from './wasm.js';

/** @import {Agent} from '../../portable/drive.js' */
/** @import {Action, Outcome} from '../../portable/types.js' */
/** @import {Bundle} from '../files.js' */
/** @import {Call} from './again.js' */
/** @import {Settings, Target} from '../targets/target.js' */

/**
 * @typedef {object} Job
 * @property {Target} target the one that was timed
 * @property {(more: Partial<Settings>) => Target} another like it; `flags` are added to its own
 * @property {Bundle} bundle
 * @property {Action} action the launch
 * @property {string} folder for the profiler's files
 * @property {boolean} disassemble
 * @property {(end: () => Promise<unknown>) => void} atEnd for what it starts beside its agent
 */

/**
 * A process under a profiler.
 * @typedef {{agent: Agent, collect: (call: Call) => Promise<object>}} Profiled
 */

/**
 * @typedef {object} Profiler
 * @property {string[]} flags for the engine, also while it is timed
 * @property {(job: Job) => Profiled} launch throws NoProfile
 */

/**
 * No engine's profiler tells a function that it has inlined from its caller. A body of this size,
 * in bytes, is a few instructions. The way from a script into wasm is kept apart too.
 */
const V8_FLAGS = [
  '--wasm-inlining-max-size=30',
  '--max-inlined-bytecode-size=30',
  '--no-turbo-inline-js-wasm-calls',
];
/** From this version Turboshaft compiles wasm, and keeps its instructions in their order. */
const FIRST_V8_IN_ORDER = 13;
/** A browser's profiler and its pages read different clocks, which can be joined only so well. */
const CHROMIUM_ERROR_MS = 0.02;
const FIREFOX_ERROR_MS = 0.1;
/** It writes its profile as it ends, which takes long on a busy machine. */
const FIREFOX_WRITING_SECONDS = 60;
/** The tiers of a few functions take fewer samples than the shares of all. */
const DETAILS_SHARE = 0.4;

/**
 * @param {Job} job
 * @returns {string} empty for a script, whose modules are its own
 */
function stemOf({ bundle, action }) {
  const choice = chooseModule(bundle.manifest, action, 1);
  if (choice.script) return '';
  const stem = path.join(bundle.folder, choice.stem);
  checkHasNames(stem);
  return stem;
}

/** @param {Outcome} outcome */
function spansOf({ spans }) {
  if (!spans) throw new NoProfile('its loop was not timed on the thread that is profiled');
  return spans;
}

/**
 * @param {Job} job
 * @param {Call} call
 * @param {string} stem
 * @param {import('./wasm.js').EngineSample[]} samples
 * @param {import('./stretches.js').Engine & {errorMs?: number}} engine `errorMs` is how far off the
 *   times of its samples may be
 */
function wasmProfile(job, call, stem, samples, engine) {
  const timed = withinSpans(samples, spansOf(call.last), engine.errorMs);
  const platform = job.target.needsTab ? 'browser' : 'node';
  if (!stem) return scriptProfile(job.bundle.folder, job.action.suite, platform, timed);
  return WasmProfile.of(stem, timed, engine, (twin) => runTwin(job, call, stem, twin));
}

/**
 * Runs the benchmark once more, under V8's other profiler. Without its details a profile is whole.
 * @param {WasmProfile} profile
 * @param {Job} job
 * @param {Call} call
 */
async function addDetails(profile, job, call) {
  const file = path.join(job.folder, 'v8.log');
  let printed = '';
  const target = job.another({
    flags: v8LogFlags(file, job.disassemble),
    onOutput: (text) => (printed += text),
  });
  const agent = target.launch(job.bundle, { ...job.action, profile: false });
  job.atEnd(agent.kill);
  const { spans } = (await callAgain(agent, call, DETAILS_SHARE)).last;
  await agent.close();
  if (spans && existsSync(file))
    addV8Details(profile, { log: readFileSync(file, 'utf8'), printed, spans });
}

/** @type {Profiler['launch']} */
function launchNative({ target, bundle, action, folder }) {
  const file = path.join(folder, 'samples.json');
  const variables = { ...bundle.variables, TWINTICK_PROFILE: file };
  const agent = target.launch({ ...bundle, variables }, action);
  return { agent, collect: () => nativeProfile(file) };
}

/** @type {Profiler['launch']} */
function launchNode(job) {
  const stem = stemOf(job);
  const agent = job.target.launch(job.bundle, job.action);
  return {
    agent,
    async collect(call) {
      const recording = /** @type {import('./own-thread.js').NodeRecording=} */ (
        call.last.recording
      );
      if (!recording) throw new NoProfile("this Node's inspector gave no profile");
      const samples = v8Samples(recording.profile, recording.originUs);
      const version = (await agent.started).hello?.environment.engine_version ?? '';
      const reorders = Number(/V8 (\d+)/.exec(version)?.[1]) < FIRST_V8_IN_ORDER;
      const profile = await wasmProfile(job, call, stem, samples, { reorders });
      if (profile instanceof WasmProfile) await addDetails(profile, job, call);
      return profile;
    },
  };
}

/** @type {Profiler['launch']} */
function launchChromium(job) {
  const stem = stemOf(job);
  const agent = job.target.launch(job.bundle, job.action);
  const { page } = /** @type {import('../targets/browser.js').TabAgent} */ (agent);
  const inWorker = agent.started.then(async () => {
    const [{ client }] = (await page()).workers();
    await startV8Profiler((method, parameters) => client.send(method, parameters));
    return client;
  });
  return {
    agent: { ...agent, started: Promise.allSettled([inWorker]).then(() => agent.started) },
    async collect(call) {
      const { profile } = await (await inWorker).send('Profiler.stop');
      const session = await (await page()).createCDPSession();
      await session.send('Performance.enable');
      const { metrics } = await session.send('Performance.getMetrics');
      // The page's origin is known on both clocks.
      const pageUs = 1e6 * Number(metrics.find(({ name }) => name === 'NavigationStart')?.value);
      const pageOrigin = Number(await (await page()).evaluate('performance.timeOrigin'));
      const spans = spansOf(call.last);
      const samples = v8Samples(profile, pageUs + 1000 * (spans.origin - pageOrigin));
      return wasmProfile(job, call, stem, samples, { errorMs: CHROMIUM_ERROR_MS });
    },
  };
}

/** @type {Profiler['launch']} */
function launchFirefox(job) {
  const stem = stemOf(job);
  const file = path.join(job.folder, 'gecko.json');
  const target = job.another({
    flags: ['privacy.reduceTimerPrecision=false'],
    browserVariables: geckoVariables(file),
  });
  job.atEnd(async () => target.shutDown?.());
  return {
    agent: { ...target.launch(job.bundle, job.action), close: async () => {} },
    async collect(call) {
      await target.shutDown?.(FIREFOX_WRITING_SECONDS);
      if (!existsSync(file)) throw new NoProfile('Firefox wrote no profile');
      const spans = spansOf(call.last);
      const profile = JSON.parse(readFileSync(file, 'utf8'));
      const samples = geckoSamples(profile, spans, stem ? readFileSync(`${stem}.wasm`) : undefined);
      return wasmProfile(job, call, stem, samples, {
        errorMs: FIREFOX_ERROR_MS,
        showsCopies: true,
      });
    },
  };
}

/** @type {Record<string, Profiler>} by the kind of target */
export const PROFILERS = {
  native: { flags: [], launch: launchNative },
  node: { flags: V8_FLAGS, launch: launchNode },
  chromium: { flags: V8_FLAGS, launch: launchChromium },
  firefox: { flags: ['javascript.options.wasm_inlining_level=1'], launch: launchFirefox },
  bun: {
    flags: [],
    launch() {
      throw new NoProfile("twintick has no way to Bun's profiler");
    },
  },
};
