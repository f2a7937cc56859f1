// Builds loose files as they would ship: optimised, with the user's flags and nothing of twintick's.

import { readFileSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { digest } from '../../cache/digest.js';
import { cachePath, markUsed, withLock } from '../../cache/entries.js';
import { flagsForLanguage, withoutRunner } from '../../toolchain/flags.js';
import { packageRoot } from '../../toolchain/toolchain.js';
import { keepShipped, linkTwin } from '../../trees/shipped.js';
import { nameOf } from './files.js';
import { compileStep, runSteps, treeFor } from './steps.js';

const HEADERS = path.join(packageRoot, 'include');
const USUAL = ['-O3', '-DNDEBUG', '-std=gnu++20'];
const QUIET = ['-Wno-unused-command-line-argument', '-Wno-version-check'];
const REGISTERS = /\/include\/(twintick\/benchmark|benchmark\/detail\/registration)\.h/;

/** @param {import('./steps.js').Step} compile */
const hasBenchmarks = ({ output }) => REGISTERS.test(readFileSync(`${output}.d`, 'utf8'));

/**
 * @param {string[]} sources
 * @param {import('../builder.js').Job} job
 */
export function shipFiles(sources, job) {
  const { toolchain, flags, prefixFlags, programs, log } = job;
  const { variant, compiler } = toolchain;
  const isWasm = variant !== 'native';
  const common = [...USUAL, ...toolchain.flags, ...flags.compile, ...(isWasm ? QUIET : [])];
  const compileFlags = [`-I${HEADERS}`, ...prefixFlags, ...common];
  const key = digest('ships', toolchain.id, variant, compileFlags, process.cwd(), sources);
  const tree = treeFor(toolchain, cachePath('objects', key), job);
  const compiles = sources.map((source, index) =>
    compileStep(source, path.join(tree.folder, `${index}.o`), compileFlags, toolchain),
  );
  const objects = compiles.map(({ output }) => output);
  const file = path.join(tree.folder, 'ships', nameOf(sources, programs) + (isWasm ? '.js' : ''));
  const stepsWith = (/** @type {string[]} */ more) => {
    const words = [...flagsForLanguage(common, 'c++'), ...more, ...objects, ...flags.link];
    return [
      ...compiles,
      { output: file, inputs: objects, command: [...compiler, ...words, '-o', file] },
    ];
  };
  return withLock(tree.folder, log, async () => {
    await mkdir(tree.folder, { recursive: true });
    await markUsed(tree.folder);
    await runSteps(tree, stepsWith([]), objects, log);
    const steps = stepsWith(compiles.some(hasBenchmarks) ? withoutRunner(variant) : []);
    await runSteps(tree, steps, [file], log);
    const linked = await linkTwin(tree, file, steps[steps.length - 1].command);
    const names = Object.fromEntries(
      objects.map((object, at) => [object, path.resolve(sources[at])]),
    );
    return [await keepShipped(tree, { ...linked, sources: names }, log)];
  });
}
