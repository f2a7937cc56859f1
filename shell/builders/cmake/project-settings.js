// The user's settings for a project's CMake on one side: a preset's, those of -D, and that side's own.

import fs from 'node:fs';
import path from 'node:path';
import { run } from '../../toolchain/run.js';
import { NATIVE_VARIABLE } from '../../toolchain/toolchain.js';

/** @import {Job} from '../builder.js' */

/** They choose the native compiler, or libraries built with it. */
const NATIVE_ONLY =
  /^(CMAKE_(TOOLCHAIN_FILE|\w+_COMPILER|AR|RANLIB|LINKER(_TYPE)?|SYSROOT|SYSTEM_(NAME|PROCESSOR)|OSX_\w+)|VCPKG_TARGET_TRIPLET)$/;
/** They name files for CMake to include. */
const INCLUDES = /^CMAKE_(TOOLCHAIN_FILE|PROJECT_(INCLUDE(_BEFORE)?|TOP_LEVEL_INCLUDES))$/;

/** @param {string} definition NAME=VALUE or NAME:TYPE=VALUE */
const nameOf = (definition) => definition.split(/[:=]/)[0];
/** @param {string} definition */
const valueOf = (definition) => definition.slice(definition.indexOf('=') + 1);

/**
 * CMake resolves a preset's inheritance and macros. Its generator and its folder are not taken.
 * @param {string} project
 * @param {Job} job
 * @returns {Promise<string[][]>} its definitions and its variables, each NAME=VALUE
 */
async function readPreset(project, { settings: { preset }, toolchain, inputs }) {
  if (!preset) return [[], []];
  const files = ['CMakePresets.json', 'CMakeUserPresets.json'];
  inputs.add({ files: files.map((name) => path.join(project, name)) });
  const view = [toolchain.cmake, '-S', project, `--preset=${preset}`, '-N', '--log-level=VERBOSE'];
  const { stdout } = await run(`--preset ${preset}`, view, { env: toolchain.env });
  return stdout
    .concat('Preset environment variables:')
    .split('Preset environment variables:')
    .map((part) =>
      [...part.matchAll(/^ {2}([^\s=]+)="([^]*?)"$/gm)].map(
        ([, name, value]) => `${name}=${value}`,
      ),
    );
}

/**
 * @param {string} project its real path
 * @param {Job} job
 */
export async function settingsFor(project, job) {
  const side = job.toolchain.variant === 'native' ? 'native' : 'wasm';
  const [ofPreset, variables] = await readPreset(project, job);
  const both = [
    ...ofPreset.filter((each) => nameOf(each) !== 'CMAKE_MAKE_PROGRAM'),
    ...job.settings.both,
  ];
  const { last, [side]: own } = job.settings;
  const fits = (/** @type {string} */ each) => side === 'native' || !NATIVE_ONLY.test(nameOf(each));
  const foreign = [...both, ...last].filter((each) => !fits(each));
  const taken = variables.filter(
    (each) => side === 'native' || !NATIVE_VARIABLE.test(nameOf(each)),
  );
  const names = [...new Set(foreign.map(nameOf))].join(' ');
  return {
    definitions: [...both.filter(fits), ...own, ...last.filter(fits)],
    env: Object.fromEntries(taken.map((each) => [nameOf(each), valueOf(each)])),
    notes: names ? [`Left out of the wasm build, unless --wasm-define gives them: ${names}`] : [],
  };
}

/**
 * Leads the project's paths into its copy, and has the user's files included beside our hooks, whose
 * place they would take.
 * @param {string[]} definitions
 * @param {string} project
 * @param {import('./copy.js').CMakeCopy} copy
 * @param {string[]} ours
 */
export function afterOurs(definitions, project, copy, ours) {
  const locate = (/** @type {string} */ file) =>
    [project, '.'].map((folder) => path.resolve(folder, file)).find(fs.existsSync) ?? file;
  const theirs = definitions.map((definition) => {
    const [name, given] = [nameOf(definition), valueOf(definition)];
    const items = given
      .split(';')
      .map((item) => (item && INCLUDES.test(name) ? locate(item) : item));
    const value = items.map(copy.copyOf).join(';');
    const own = INCLUDES.test(name) && ours.find((each) => nameOf(each) === name);
    if (!own) return `${definition.split('=')[0]}=${value}`;
    return name.endsWith('INCLUDES') ? `${own};${value}` : `TWINTICK_OWN_${name}=${value}`;
  });
  return [...ours, ...theirs];
}
