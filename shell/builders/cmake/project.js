// Builds the suites of a user's CMake project.

import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../../../portable/errors.js';
import { digest } from '../../cache/digest.js';
import { markUsed, withLock } from '../../cache/entries.js';
import { installedPackage } from '../../products/products.js';
import { libraryFolders, placeFlags } from '../../toolchain/flags.js';
import { ToolError } from '../../toolchain/run.js';
import { packageRoot } from '../../toolchain/toolchain.js';
import { cmakeFilesIn, declaredSuites, withTree } from '../../trees/cmake.js';
import { buildTargets, commandsOf } from '../../trees/ninja.js';
import { keepProgram } from '../../trees/program.js';
import { failedProgram, unknownSuite } from '../failures.js';
import { Absences } from './absent-packages.js';
import { CMakeCopy } from './copy.js';
import { adaptFlags, linkCommand } from './project-flags.js';
import { adviceOnFailure, whyNoProgram, whyNoSuite } from './project-hints.js';
import { afterOurs, settingsFor } from './project-settings.js';
import { shippingSettings, shipProject } from './shipped.js';

/** @import {DeclaredSuite, Tree} from '../../trees/cmake.js' */
/** @import {Program} from '../../trees/program.js' */
/** @import {Job} from '../builder.js' */

/** CMake 4 refuses a project that asks for less. As a variable, it reaches nested runs too. */
const OLD_PROJECTS = { CMAKE_POLICY_VERSION_MINIMUM: '3.5' };

/**
 * @param {string} project
 * @param {RegExp} pattern
 */
function mentions(project, pattern) {
  return cmakeFilesIn(project).some((file) => pattern.test(fs.readFileSync(file, 'utf8')));
}

/**
 * @param {string} project
 * @param {CMakeCopy} copy
 * @param {string} prefix
 * @param {Job & {definitions: string[]}} job
 */
function optionsFor(project, copy, prefix, { toolchain, definitions, programs }) {
  const hooks = path.join(packageRoot, 'cmake/hooks');
  const config = path.join(prefix, 'lib/cmake/twintick');
  // Google Benchmark's own tests need googletest, so projects fetch it that have no other use for it.
  const needsGoogleTest = mentions(project, /gtest|gmock|googletest_(SOURCE|BINARY)_DIR/i);
  const timed = toolchain.tools.bare ? [] : programs;
  const nothing = path.join(copy.standIn, 'include');
  const settings = [
    `twintick_DIR=${config}`,
    `benchmark_DIR=${config}`,
    `TWINTICK_STAND_IN=${copy.standIn}`,
    'TWINTICK_COMMAND=ON',
    `TWINTICK_PROGRAMS=${timed.map(({ suite, executable }) => `${suite}=${executable}`).join(';')}`,
    `CMAKE_PROJECT_INCLUDE=${path.join(hooks, 'project.cmake')}`,
    `CMAKE_PROJECT_TOP_LEVEL_INCLUDES=${path.join(hooks, 'provider.cmake')}`,
    // CMake has just run, and the launcher is written for what it has said.
    'CMAKE_SUPPRESS_REGENERATION=ON',
    'CMAKE_CXX_FLAGS_RELEASE=-O3 -DNDEBUG',
    'CMAKE_C_FLAGS_RELEASE=-O3 -DNDEBUG',
    ...(needsGoogleTest ? [] : [`FETCHCONTENT_SOURCE_DIR_GOOGLETEST=${nothing}`]),
  ];
  if (toolchain.variant !== 'native') {
    settings.push(
      `CMAKE_TOOLCHAIN_FILE=${path.join(packageRoot, 'emsdk-toolchain.cmake')}`,
      `CMAKE_PROJECT_INCLUDE_BEFORE=${path.join(hooks, 'wasm_toolchain.cmake')}`,
    );
  }
  if (toolchain.tools.bare) settings.push(...shippingSettings(toolchain));
  return afterOurs(definitions, project, copy, settings).map((setting) => `-D${setting}`);
}

/**
 * Tells `inputs` of the originals of the copies that a build reads.
 * @param {Job['inputs']} inputs
 * @param {CMakeCopy} copy
 * @returns {Tree['inputs']}
 */
function ofOriginals(inputs, { originalOf }) {
  return {
    add: ({ files = [], folders = [] }) =>
      inputs.add({ files: files.map(originalOf), folders: folders.map(originalOf) }),
  };
}

/**
 * @param {unknown} error
 * @returns {ToolError} unless the error is of another kind, or the tool was killed: that is thrown
 */
function asFailure(error) {
  if (error instanceof ToolError && !error.signal) return error;
  throw error;
}

/**
 * The suites to build. What the user has asked in vain is refused in the first variant, since the
 * others may well have fewer.
 * @param {string} project
 * @param {Tree} tree
 * @param {Job} job
 */
function chooseSuites(project, tree, { suites, programs, leads }) {
  const declared = declaredSuites(tree);
  const lacking = programs.find(({ suite }) => !declared.some(({ name }) => name === suite));
  if (leads && lacking) {
    const known = fs.readFileSync(path.join(tree.folder, 'twintick-executables.txt'), 'utf8');
    throw new UserError(whyNoProgram(project, tree.folder, lacking.executable, known));
  }
  const wanted = [...suites, ...programs.map(({ suite }) => suite)];
  // twintick_add_suite may be called for some variants alone.
  if (leads && !declared.length && !mentions(project, /twintick_add_suite/))
    throw new UserError(whyNoSuite(project, tree.folder));
  const names = declared.map(({ name }) => name);
  const unknown = wanted.find((name) => !names.includes(name));
  if (leads && unknown !== undefined) throw unknownSuite(unknown, names);
  return declared.filter(({ name }) => !wanted.length || wanted.includes(name));
}

/**
 * Builds as many of the suites as will build.
 * @param {Tree} tree
 * @param {(DeclaredSuite & {link: string[], compile: string[]})[]} suites
 * @param {string} project
 * @param {Job} job
 * @returns {Promise<Program[]>}
 */
async function buildSuites(tree, suites, project, { toolchain, flags, compared, log }) {
  const attempt = (/** @type {DeclaredSuite[]} */ some) => {
    const failure = () => `${project}: ${some[0].name} does not build for ${toolchain.label}`;
    const targets = some.map(({ target }) => target);
    return buildTargets(tree, targets, { failure }, log).then(() => undefined, asFailure);
  };
  const failure = await attempt(suites);
  const commands = compared ? await commandsOf(tree) : new Map();
  const programs = [];
  for (const suite of suites) {
    const command = linkCommand(suite.file, tree.folder, commands)?.command;
    // One at a time, so that each gets an error of its own.
    const own = failure && suites.length > 1 ? await attempt([suite]) : failure;
    programs.push(
      own
        ? failedProgram(suite.name, toolchain, own)
        : await keepProgram(tree, { ...suite, command }, libraryFolders(flags), log),
    );
  }
  return programs;
}

/**
 * @param {string} given the project's folder
 * @param {Job} job
 * @param {string[]} [names] of the suites to build; else all that the job asks for. With none, the
 *   project is only configured, unless that has given suites before.
 * @returns {Promise<Program[]>}
 */
export async function buildProject(given, job, names) {
  const { toolchain, flags, frontEnd, inputs, leads, log } = job;
  const project = fs.realpathSync(given);
  const { definitions, env, notes: leftOut } = await settingsFor(project, job);
  const prefix = await installedPackage(toolchain, frontEnd, log);
  const key = digest(
    toolchain.id,
    toolchain.variant,
    frontEnd,
    flags,
    definitions,
    env,
    ...(toolchain.tools.bare ? [true] : job.programs.map(({ executable }) => executable)),
  );
  const copy = new CMakeCopy(project, key, prefix);
  job.copies.set(toolchain.variant, copy);
  /** @type {Tree} */
  const tree = {
    toolchain: {
      ...toolchain,
      env: { ...OLD_PROJECTS, ...toolchain.env, ...env, ...copy.gitSettings },
    },
    source: copy.source,
    folder: copy.buildTree,
    copy,
    options: optionsFor(project, copy, prefix, { ...job, definitions }),
    inputs: ofOriginals(inputs, copy),
    originalOf: copy.originalOf,
    sharing: { origin: job.origin, roots: copy.places },
  };

  let configured = false;
  const build = async () => {
    configured = true;
    const compile = [...copy.prefixFlags, ...placeFlags(flags.compile, copy.copyOf)];
    if (toolchain.tools.bare)
      return shipProject(project, tree, { ...job, flags: { ...flags, compile } });
    const suites = chooseSuites(project, tree, job).filter(
      ({ name }) => !names || names.includes(name),
    );
    // A project may leave an executable out under Emscripten.
    const absent = job.programs
      .filter(({ suite }) => !names && !suites.some(({ name }) => name === suite))
      .map(({ suite, executable }) => {
        const cause = `the project has no executable ${executable} there`;
        return failedProgram(
          suite,
          toolchain,
          new ToolError(`${project}: ${toolchain.label}`, cause, null),
        );
      });
    if (!suites.length) return absent;
    const adapted = await adaptFlags(tree, suites, { ...flags, compile }, log);
    if (!names) adapted.notes.forEach((note) => log(note));
    return [...(await buildSuites(adapted.tree, adapted.suites, project, job)), ...absent];
  };
  const absences = new Absences(copy);
  /** @returns {Promise<Program[]>} */
  const attempt = async () => {
    const options = [...tree.options, ...absences.options];
    try {
      const programs = await copy.updateFor(log, () => withTree({ ...tree, options }, log, build));
      const absent = absences.names.join(' ');
      if (absent && !names) log(`Not found for ${toolchain.label}, and so left out: ${absent}`);
      if (programs.some(({ failure }) => failure)) absences.forget();
      return programs;
    } catch (error) {
      if (configured) throw error;
      const failure = asFailure(error);
      if (absences.learnFrom(failure.output)) return attempt();
      const absent = absences.names.join(' ');
      absences.forget();
      if (absent) failure.message += `\n\nNot found: ${absent}`;
      failure.message += adviceOnFailure(project, tree.folder, failure.output);
      if (leads) throw failure;
      return [failedProgram('', toolchain, failure, absent && ` (not found: ${absent})`)];
    }
  };
  const update = async () => {
    if (!names) leftOut.forEach((note) => log(note));
    if (names?.length === 0 && declaredSuites(tree).length && !job.programs.length) return [];
    await Promise.all([markUsed(copy.folder), markUsed(copy.home)]);
    return attempt();
  };
  return withLock(copy.folder, log, () =>
    copy.whileBuilding(toolchain.variant === 'native', update),
  );
}
