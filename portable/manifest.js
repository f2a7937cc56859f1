// A bundle's twintick.json, and what follows from it. Runs anywhere.

import { launchOf } from './program/index.js';
import { linkedFile, platform } from './script/index.js';

/** @import {Action, BuildFailure, Suite} from './types.js' */

/** A bundle's runner and its driver have to agree, so this rises whenever their protocol changes. */
export const BUNDLE_VERSION = 2;
/** The library that a native program is started with, if it is timed as a whole. */
export const PROBE = 'libtwintick_probe.so';

/**
 * @typedef {object} BundledSuite
 * @property {string} name
 * @property {string} [native]
 * @property {string[]} [layouts] that program in other link orders, for comparisons
 * @property {Record<string, string>} [wasm] the stem of each variant's files
 * @property {import('./program/index.js').WholeProgram} [program] if it is timed as a whole
 * @property {import('./script/index.js').BundledScript} [script] if it is written in JavaScript
 * @property {BuildFailure[]} [failures]
 * @property {import('./types.js').BuiltModule[]} [modules]
 */

/**
 * @typedef {object} Manifest
 * @property {number} bundle_version
 * @property {boolean} [memory64] its modules have 64-bit memory, which not every engine does
 * @property {BundledSuite[]} suites
 * @property {{cwd: string, files: {path: string, file: string}[]}} [data]
 * @property {import('./types.js').Provenance} [provenance]
 * @property {Record<string, string>} [env] the variables that it keeps
 */

/**
 * Which module to start, and how.
 * @typedef {object} ModuleChoice
 * @property {string} stem
 * @property {string} variant
 * @property {boolean} [memory64]
 * @property {number} poolSize
 * @property {number | null} memoryMib
 * @property {string[]} arguments
 * @property {import('./program/index.js').Launch} [program]
 * @property {import('./script/index.js').Launch} [script]
 * @property {Manifest['data']} data
 * @property {Record<string, string>} [variables]
 * @property {string} [folder] as in Inputs
 * @property {string} [filesUrl] where a Worker finds the files of that folder
 */

/** A bundle holds either those or compiled suites. @param {Manifest} manifest */
export const holdsScripts = ({ suites }) => suites.some(({ script }) => script);

/**
 * The suites that the bundle has in this kind of build, or that failed in it.
 * @param {Manifest} manifest
 * @param {'native' | 'wasm'} build
 * @returns {Suite[]}
 */
export function suitesOf(manifest, build) {
  return manifest.suites
    .map(({ name, native, wasm = {}, failures = [], modules }) => ({
      name,
      modules,
      variants: build === 'wasm' ? Object.keys(wasm) : native ? ['native'] : [],
      failures: failures.filter(({ variant }) => (variant === 'native') === (build === 'native')),
    }))
    .filter(({ variants, failures }) => variants.length > 0 || failures.length > 0);
}

/**
 * @param {Manifest} manifest
 * @param {Action} launch
 * @param {number} cores
 * @param {string} [bundleUrl] where the module's host finds the bundle's folder
 * @returns {ModuleChoice}
 */
export function chooseModule(manifest, launch, cores, bundleUrl = '') {
  const { suite, variant, extra_threads, round } = launch;
  const { wasm = {}, program, script } = manifest.suites.find(({ name }) => name === suite) ?? {};
  // A suite built with --threads starts threads that it has not declared.
  const undeclared = wasm.plain ? 0 : Math.max(cores, round === null ? 0 : 8);
  return {
    stem: wasm[variant],
    variant,
    memory64: manifest.memory64,
    poolSize: Math.max(extra_threads, undeclared),
    arguments: launch.arguments,
    program: program && launchOf(program, launch),
    script: script && { ...script, suite, row: launch.program_row, bundleUrl },
    memoryMib: launch.memory_mib,
    data: manifest.data,
    variables: manifest.env,
  };
}

/**
 * Reads what a module needs beside its script.
 * @param {ModuleChoice} choice
 * @param {(file: string) => Promise<Uint8Array>} read a file of the bundle
 * @returns {Promise<Parameters<typeof import('./host-module.js').hostModule>[0]>}
 */
export async function readJob({ stem, data, script, ...rest }, read) {
  const files = await Promise.all(
    (data?.files ?? []).map(async ({ path, file }) => ({ path, bytes: await read(file) })),
  );
  const wasm = await read(`${stem}.wasm`);
  const linked = script && (await read(`wasm/${linkedFile(script.suite, platform())}`));
  return {
    ...rest,
    wasm,
    data: data && { cwd: data.cwd, files },
    script: script && { ...script, linked: new TextDecoder().decode(linked) },
  };
}
