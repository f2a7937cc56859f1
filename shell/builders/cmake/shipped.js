// Builds what a CMake project ships, as the project itself links it.

import path from 'node:path';
import { UserError } from '../../../portable/errors.js';
import { withoutRunner } from '../../toolchain/flags.js';
import { ToolError } from '../../toolchain/run.js';
import { declaredSuites } from '../../trees/cmake.js';
import { listTargets, targetsOf } from '../../trees/file-api.js';
import { buildTargets, commandsOf } from '../../trees/ninja.js';
import { keepShipped, linkTwin } from '../../trees/shipped.js';
import { adaptFlags, linkCommand } from './project-flags.js';

/** @import {Tree} from '../../trees/cmake.js' */
/** @import {Target} from '../../trees/file-api.js' */
/** @import {Job} from '../builder.js' */

const FOR_DEVELOPERS =
  /(^|[/_-])(deps|(unit)?tests?|testing|fuzz\w*|third_?party|external|vendor)([/_-]|$)/i;

/** @param {Job['toolchain']} toolchain */
export function shippingSettings({ variant, flags }) {
  const quiet = variant === 'native' ? [] : ['-Wno-version-check'];
  return [
    'TWINTICK_BARE=ON',
    `TWINTICK_BARE_FLAGS=${[...flags, ...quiet].join(';')}`,
    `TWINTICK_WITHOUT_RUNNER=${withoutRunner(variant).join(';')}`,
  ];
}

/** @param {Target} target */
const fileOf = ({ artifacts = [] }) => artifacts[0].path;

/**
 * Those that are named; or else those that it installs, those that are no tests or benchmarks, or
 * what there is.
 * @param {string} project
 * @param {Tree} tree
 * @param {Job} job
 */
function chooseExecutables(project, tree, { suites, programs, toolchain }) {
  const names = listTargets(tree.folder).map(({ name }) => name);
  const all = targetsOf(tree.folder, names).filter(({ type }) => type === 'EXECUTABLE');
  const suiteOf = new Map(declaredSuites(tree).map(({ name, target }) => [target, name]));
  // The other side may well have it.
  const refusal = (/** @type {string} */ cause) =>
    new ToolError(`${project}, for ${toolchain.label}`, cause, null);
  if (!all.length) throw refusal('it has no executable, and only a link decides what ships');
  const wanted = suites.length ? suites : programs.map(({ executable }) => executable);
  const named = wanted.map((name) => {
    const found =
      all.find((each) => each.name === name) ??
      all.find((each) => [suiteOf.get(each.name), path.parse(fileOf(each)).name].includes(name));
    if (found) return found;
    const known = all.map((each) => suiteOf.get(each.name) ?? each.name);
    throw refusal(`it has no executable '${name}'; choose from ${known.join(', ')}`);
  });
  const own = all.filter(
    ({ name, paths }) => ![name, paths.build].some((each) => FOR_DEVELOPERS.test(each)),
  );
  const products = own.filter(({ name }) => !suiteOf.has(name));
  const choices = [named, products.filter(({ install }) => install), products, own];
  return choices.find(({ length }) => length > 0) ?? all;
}

/**
 * @param {string} project
 * @param {Tree} configured
 * @param {Job} job
 */
export async function shipProject(project, configured, job) {
  const { toolchain, flags, suites, programs, log } = job;
  const names = [...new Set(chooseExecutables(project, configured, job).map(({ name }) => name))];
  if (names.length > 1 && !suites.length && !programs.length)
    log(`Counting ${names.join(', ')} together for ${toolchain.label}; --suite picks among them`);
  const flagsFile = path.join(configured.folder, 'twintick-flags.txt');
  const described = names.map((name) => ({
    name,
    target: name,
    file: '',
    flagsFile,
    variants: [],
  }));
  const { tree, notes } = await adaptFlags(configured, described, flags, log);
  notes.forEach((note) => log(note));
  const failure = () => `${project}: ${names.join(', ')} does not build for ${toolchain.label}`;
  await buildTargets(tree, names, { failure }, log);

  // Not the tools that generate their sources, nor a library that a module has inside it.
  const ships = (/** @type {Target} */ { name, type }) =>
    names.includes(name) || (type === 'SHARED_LIBRARY' && toolchain.variant === 'native');
  const commands = await commandsOf(tree);
  const kept = [];
  for (const target of targetsOf(tree.folder, names).filter(ships)) {
    const link = linkCommand(fileOf(target), tree.folder, commands);
    if (!link)
      throw new UserError(
        `${target.name} is not linked by a C or C++ compiler; name the built file`,
      );
    kept.push(await keepShipped(tree, await linkTwin(tree, link.file, link.command), log));
  }
  return kept;
}
