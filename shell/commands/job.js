// A command line, resolved once into the parts that the steps of a command take.

import { namedVariables } from '../inputs/index.js';
import { wordsOf } from '../toolchain/flags.js';
import { Outputs } from './outputs.js';

/** @import {Core} from '../../portable/core.js' */
/** @import {Invocation, Plan} from '../../portable/types.js' */
/** @import {Parsed} from '../settings/index.js' */

/**
 * What is measured, and how it is built.
 * @typedef {object} Sources
 * @property {string[]} names none for the built-in suites; or source files, a project, a bundle, or
 *   the two sides of a comparison
 * @property {import('../builders/patterns.js').Patterns} [patterns] that the names come from
 * @property {ReturnType<typeof buildOptions>} options
 * @property {Record<string, string>} variables
 * @property {string[]} builds the texts of `--build`
 * @property {Pick<Invocation, 'base' | 'old' | 'good' | 'bad'>} versions to set against each other
 * @property {boolean} watch
 */

/**
 * @typedef {object} Job
 * @property {Core} core
 * @property {Sources} sources
 * @property {import('../targets/index.js').Columns} columns
 * @property {Plan} plan
 * @property {Outputs} outputs
 */

/** @param {Invocation} invocation */
function buildOptions(invocation) {
  const { definitions, suites, data, threads, programs, make, times, checksum } = invocation;
  return {
    flags: invocation.compiler_flags,
    nativeFlags: invocation.native_flags.flatMap((text) => wordsOf(text, '--native-flags')),
    wasmFlags: invocation.wasm_flags.flatMap((text) => wordsOf(text, '--wasm-flags')),
    definitions,
    nativeDefinitions: invocation.native_definitions,
    wasmDefinitions: invocation.wasm_definitions,
    preset: invocation.preset,
    suites,
    data,
    threads,
    programs,
    make,
    stdin: invocation.stdin_file,
    times,
    checksum,
    compared: !['run', 'explain', 'size', 'build'].includes(invocation.command),
  };
}

/**
 * @param {Core} core
 * @param {Parsed} invocation
 * @param {Outputs['htmlReport']} [htmlReport] bench.js has neither that format nor the bundler
 *   that it needs
 * @returns {Job}
 */
export function resolve(core, invocation, htmlReport) {
  const { inputs, patterns, builds, base, old, good, bad, watch } = invocation;
  const { targets, clock, capabilities, host, port } = invocation;
  return {
    core,
    sources: {
      names: inputs,
      patterns,
      options: buildOptions(invocation),
      variables: namedVariables(invocation),
      builds,
      versions: { base, old, good, bad },
      watch,
    },
    columns: { targets, clock, capabilities, host, port },
    plan: invocation.plan,
    outputs: new Outputs(core, invocation, htmlReport),
  };
}
