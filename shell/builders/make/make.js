// Builds programs with the user's own command.

import fs from 'node:fs';
import path from 'node:path';
import { join } from 'shlex';
import { digest, digestFile, listFiles } from '../../cache/digest.js';
import { markUsed, withLock } from '../../cache/entries.js';
import { signatureOf, statusOf } from '../../cache/input-states.js';
import { isBelow } from '../../inputs/host-files.js';
import { placeFlags } from '../../toolchain/flags.js';
import { languageOf } from '../../toolchain/languages.js';
import { ToolError } from '../../toolchain/run.js';
import { packageRoot } from '../../toolchain/toolchain.js';
import { shapingFlags } from '../../trees/link.js';
import { keepProgram } from '../../trees/program.js';
import { readingOf, settingOf } from '../../trees/reading.js';
import { keepShipped } from '../../trees/shipped.js';
import { textOf } from '../copies/submodules.js';
import { failedProgram } from '../failures.js';
import { recipeFor } from '../recipe.js';
import { runMake } from './command.js';
import { isSource, MakeCopy } from './copy.js';
import { stemOf } from './stem.js';
import { compilersOf, writeTools } from './tools.js';

/** @import {Job} from '../builder.js' */
/** @import {Command} from './compiler.js' */

const SYSTEM = /^\/(usr|lib(64)?)(\/(include|lib(64)?|local\/include)(\/|$)|$)/;

/** What ships needs none. @param {Job} job */
const recipeOf = ({ toolchain, log }) =>
  toolchain.tools.bare ? undefined : recipeFor(toolchain, 'program', false, log);

/** The work of one command in one copy of a project. */
class Build {
  #job;
  #copy;
  #folder;

  /**
   * @param {MakeCopy} copy
   * @param {Job} job
   */
  constructor(copy, job) {
    this.#copy = copy;
    this.#job = job;
    this.#folder = path.join(copy.folder, 'make');
  }

  /** @returns {Command[]} */
  get commands() {
    const lines = textOf(path.join(this.#folder, 'commands.jsonl')).split('\n');
    return lines.filter(Boolean).map((line) => JSON.parse(line));
  }

  /** The files that its commands name, and all in the folders outside the project that they search. */
  get read() {
    const { folder, home } = this.#copy;
    const readings = this.commands.map(({ words, cwd }) => readingOf(join(words), cwd, {}));
    const isOutside = (/** @type {string} */ name) => !isBelow(home, name) && !SYSTEM.test(name);
    const folders = new Set(readings.flatMap((each) => each.folders).filter(isOutside));
    const searched = [...folders].flatMap((each) => listFiles('/', each));
    const named = readings.flatMap(({ files }) => files).map(this.#copy.originalOf);
    return [...new Set([...named, ...searched])].filter((file) => !isBelow(folder, file));
  }

  /** Unless it has ended well before, and nothing has changed since. */
  async update() {
    const record = path.join(this.#folder, 'state');
    const own = this.#copy.state();
    const originals = new Set(this.#copy.originals);
    const state = () =>
      digest(
        own,
        this.read.filter((file) => !originals.has(file)).map((file) => signatureOf(statusOf(file))),
      );
    if (textOf(record) === state()) return;
    fs.rmSync(this.#folder, { recursive: true, force: true });
    await this.#copy.makeAfresh(this.#job.log);
    await this.#runCommand();
    // A file that was saved meanwhile may have been copied as it was before or after.
    if (own === this.#copy.state()) fs.writeFileSync(record, state());
  }

  async #runCommand() {
    const { toolchain, flags, programs, make, log } = this.#job;
    const { prefixFlags, copyOf } = this.#copy;
    const env = writeTools(path.join(this.#folder, 'tools'), toolchain, {
      variant: toolchain.variant,
      compilers: compilersOf(toolchain),
      path: toolchain.env.PATH ?? '',
      first: ['-O3', ...toolchain.flags, ...prefixFlags],
      last: { ...flags, compile: placeFlags(flags.compile, copyOf) },
      recipe: await recipeOf(this.#job),
      wanted: programs.map(({ executable, suite }) => ({ name: stemOf(executable), suite })),
      folder: this.#folder,
    });
    await runMake(make, this.#copy, { env, label: toolchain.label, folder: this.#folder, log });
  }

  /**
   * The link that has made a file, even if the build has renamed or copied that since.
   * @param {string} executable from the project's root, or a name that only one link has
   */
  #linkOf(executable) {
    const links = this.commands.filter(
      ({ output }) => output && stemOf(output) === stemOf(executable),
    );
    const places = new Set(
      links.flatMap(({ output }) => (output && statusOf(output) ? output : [])),
    );
    const file =
      ['', '.js', '.html']
        .map((ending) => path.resolve(this.#copy.source, executable + ending))
        .find((each) => statusOf(each)?.isFile()) ??
      (places.size === 1 && !executable.includes('/') ? [...places][0] : undefined);
    if (!file) return undefined;
    const real = fs.realpathSync(file);
    const isIt = (/** @type {Command} */ { module, output = '' }) =>
      module
        ? textOf(file).includes(JSON.stringify(module))
        : !statusOf(output) ||
          fs.realpathSync(output) === real ||
          digestFile(output) === digestFile(file);
    const link = links.findLast(isIt);
    return link && { ...link, file: link.module ?? file };
  }

  /** By the names that a link gives them. @param {Command} link */
  #sourcesOfObjects(link) {
    const pairs = this.commands.flatMap(({ cwd, words, output }) => {
      const source = !output && words.find((word) => !word.startsWith('-') && languageOf(word));
      if (!source) return [];
      const named = words.includes('-o') && words[words.lastIndexOf('-o') + 1];
      const object = path.resolve(cwd, named || `${path.parse(source).name}.o`);
      const written = link.words.find((word) => path.resolve(link.cwd, word) === object);
      return written ? [[written, this.#copy.originalOf(path.resolve(cwd, source))]] : [];
    });
    return Object.fromEntries(pairs);
  }

  /**
   * @param {Job['programs'][number]} program
   * @returns {Promise<import('../../trees/program.js').Program>}
   */
  async keep({ executable, suite }) {
    const { toolchain, make, compared, log } = this.#job;
    const link = this.#linkOf(executable);
    if (!link) {
      const linked = this.commands.flatMap(({ output }) =>
        output ? path.relative(this.#copy.source, output) : [],
      );
      const cause = linked.length
        ? `it has linked no ${executable}, but ${[...new Set(linked)].join(', ')}`
        : `it has linked nothing with $CC or $CXX, so there is no ${executable}`;
      return failedProgram(
        suite,
        toolchain,
        new ToolError(`--make ${make}, for ${toolchain.label}`, cause, null),
      );
    }
    const { file, twin } = link;
    if (twin) {
      const sources = this.#sourcesOfObjects(link);
      return keepShipped({ toolchain, folder: this.#folder }, { file, twin, sources }, log);
    }
    const built = {
      name: suite,
      file,
      link: link.words,
      compile: usualWords(this.commands, link),
      command: compared ? [...compilersOf(toolchain)[link.language], ...link.words] : undefined,
    };
    const folders = readingOf(join(link.words), link.cwd, {}).folders;
    return keepProgram({ toolchain, folder: this.#folder, cwd: link.cwd }, built, folders, log);
  }
}

/**
 * Those of a command that compiles with the flags that most do.
 * @param {Command[]} commands
 * @param {Command} link
 */
function usualWords(commands, link) {
  const compiles = commands.filter(
    (each) => each.compiles && (!each.output || each.output === link.output),
  );
  const keys = compiles.map(({ words }) => String(shapingFlags(words)));
  const uses = keys.map((key) => keys.filter((each) => each === key).length);
  return (compiles[uses.indexOf(Math.max(...uses))] ?? link).words;
}

/**
 * @param {string} given the project's folder
 * @param {Job} job
 * @param {string[]} [names] of the suites to keep, if not all
 */
export async function buildWithMake(given, job, names) {
  const { toolchain, flags, make, inputs, log } = job;
  const recipe = await recipeOf(job);
  const stems = job.programs.map(({ executable, suite }) => [stemOf(executable), suite]);
  const ours = listFiles(packageRoot, 'shell/builders/make').map((file) =>
    digestFile(path.join(packageRoot, file)),
  );
  const key = digest(settingOf(toolchain), toolchain.variant, flags, make, stems, recipe, ours);
  const copy = new MakeCopy(fs.realpathSync(given), key);
  job.copies.set(toolchain.variant, copy);
  const build = new Build(copy, job);
  const programs = job.programs.filter(({ suite }) => !names || names.includes(suite));
  const update = async () => {
    await Promise.all([markUsed(copy.folder), markUsed(copy.home)]);
    inputs.add({ files: copy.originals.filter(isSource) });
    try {
      await build.update();
    } catch (error) {
      if (!(error instanceof ToolError) || error.signal) throw error;
      return programs.map(({ suite }) => failedProgram(suite, toolchain, error));
    }
    inputs.add({ files: build.read.filter((file) => isSource(file) && statusOf(file)) });
    const leftOut = [...new Set(build.commands.flatMap((command) => command.leftOut))].sort();
    if (leftOut.length && !names)
      log(`Left out of the project's ${toolchain.label} build: ${leftOut.join(' ')}`);
    const kept = [];
    for (const program of programs) kept.push(await build.keep(program));
    return kept;
  };
  return withLock(copy.folder, log, () =>
    copy.whileBuilding(toolchain.variant === 'native', update),
  );
}
