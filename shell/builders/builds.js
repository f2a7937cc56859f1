// Reads and checks `--build 'LABEL=WORD...'`.

import { UserError } from '../../portable/errors.js';
import { namedEmscripten } from '../toolchain/emscripten-user.js';
import { JS_EXCEPTIONS, placeFlags, readFlags, wordsOf } from '../toolchain/flags.js';
import { isScript } from '../toolchain/languages.js';
import { nativeCompiler } from '../toolchain/native-compiler.js';
import { SDK_CLANG } from '../toolchain/sdk-clang.js';
import { WORKLOADS } from '../toolchain/toolchain.js';
import { findRevision } from './revision.js';
import { classifySources, partSources } from './sources.js';

/**
 * One more way to build the same sources.
 * @typedef {object} Build
 * @property {string} label
 * @property {string[]} flags they follow those that all builds get
 * @property {string[]} definitions for CMake, each NAME=VALUE
 * @property {import('../toolchain/toolchain.js').Tools} tools
 * @property {import('../git/checkout.js').Revision} [revision]
 * @property {string | string[]} [source] in place of the command's
 */

/** @type {Build} */
const OF_SCRIPTS = { label: 'js', flags: [], definitions: [], tools: {} };
const MAX_BUILDS = 16;
const SETTING = /^(CXX=|EMSDK=|REV=|CMAKE:)(.*)$/s;
const EXAMPLE = "as in 'small=-Oz'";

/**
 * @param {string} text
 * @returns {{label: string, flags: string[], settings: Map<string, string[]>}}
 */
function takeApart(text) {
  const [, label, rest] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
  if (!label?.trim() || SETTING.test(text) || /^-\S*=[^-]/.test(text)) {
    throw new UserError(`start with a label and =, ${EXAMPLE}`);
  }
  if (/\p{Cc}/u.test(label)) throw new UserError('a label cannot hold a control character');
  const flags = [];
  const settings = new Map();
  for (const word of wordsOf(rest)) {
    const [, name, value] = SETTING.exec(word) ?? [];
    if (name && !value) throw new UserError(`${name} needs a value`);
    if (name) settings.set(name, [...(settings.get(name) ?? []), value]);
    else flags.push(word);
  }
  return { label: label.trim(), flags, settings };
}

/**
 * @param {string[]} definitions
 * @param {string[]} sources
 */
function checkDefinitions(definitions, sources) {
  const bad = definitions.find((definition) => !/^[^=]+=/.test(definition));
  if (bad) throw new UserError(`CMAKE:${bad} has no value; write CMAKE:NAME=VALUE`);
  if (definitions.length && sources.length && !classifySources(sources).builder.configures) {
    throw new UserError("CMAKE: needs a project's folder; for files, write -DNAME=VALUE");
  }
}

/**
 * @param {string} text
 * @param {string[]} sources
 * @returns {Promise<Build>}
 */
async function readBuild(text, sources) {
  const { label, flags, settings } = takeApart(text);
  const [cxx, emsdk, revision] = ['CXX=', 'EMSDK=', 'REV='].map((name) => {
    const [value, again] = settings.get(name) ?? [];
    if (again) throw new UserError(`${name} is given twice; make each a --build of its own`);
    return value;
  });
  const definitions = (settings.get('CMAKE:') ?? []).map((each) => each.replace(/^-D/, ''));
  readFlags(flags, (name) => name);
  checkDefinitions(definitions, sources);
  if (cxx && cxx !== SDK_CLANG) nativeCompiler(cxx);
  if (emsdk) namedEmscripten(emsdk);
  return {
    label,
    // To Emscripten's users that is what the flag means.
    flags: flags.flatMap((flag) => (flag === '-fexceptions' ? [flag, JS_EXCEPTIONS] : flag)),
    definitions,
    tools: { cxx, emsdk },
    revision: revision
      ? await findRevision(revision, sources.length ? sources : [WORKLOADS])
      : undefined,
  };
}

/**
 * The words of a build, with their paths led elsewhere.
 * @param {string[]} words
 * @param {(path: string) => string} place
 */
export function placeBuildWords(words, place) {
  const settings = words
    .filter((word) => SETTING.test(word))
    .map((word) => word.replace(/(?<=^EMSDK=).+|(?<=^CXX=).*\/.*/s, (name) => place(name)));
  const flags = words.filter((word) => !SETTING.test(word));
  return [...placeFlags(flags, place), ...settings];
}

/**
 * Refuses what is wrong with any of them. Nothing is built. Scripts that are named beside C++ are a
 * build of their own, so that rows of one name stand side by side.
 * @param {string[]} texts
 * @param {string[]} sources none for the built-in suites
 * @returns {Promise<Build[]>}
 */
export async function readBuilds(texts, sources) {
  if (texts.length > MAX_BUILDS) throw new UserError(`--build: more than ${MAX_BUILDS}`);
  if (sources.some(isScript) && !sources.every(isScript)) {
    const { scripts, others } = partSources(sources);
    const compiled = await readBuilds(texts.length ? texts : ['cpp='], others);
    if (compiled.some(({ label }) => label === OF_SCRIPTS.label))
      throw new UserError(`--build: the label '${OF_SCRIPTS.label}' is that of the scripts`);
    return [
      ...compiled.map((build) => ({ ...build, source: others })),
      { ...OF_SCRIPTS, source: scripts },
    ];
  }
  if (texts.length && sources.length) classifySources(sources);
  /** @type {Build[]} */
  const builds = [];
  for (const text of texts) {
    const build = await readBuild(text, sources).catch((error) => {
      throw error instanceof UserError ? new UserError(`--build ${text}: ${error.message}`) : error;
    });
    if (builds.some(({ label }) => label === build.label)) {
      throw new UserError(`--build: the label '${build.label}' is repeated; give each its own`);
    }
    builds.push(build);
  }
  return builds;
}
