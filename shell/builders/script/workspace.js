// Where a script's files really are: in the working tree, in a revision, or in a copy of either
// that `--make` has built.

import fs from 'node:fs';
import path from 'node:path';
import which from 'which';
import { UserError } from '../../../portable/errors.js';
import { digest } from '../../cache/digest.js';
import { markUsed, withLock } from '../../cache/entries.js';
import { isBelow } from '../../inputs/host-files.js';
import { textOf } from '../copies/submodules.js';
import { runMake } from '../make/command.js';
import { isSource, MakeCopy } from '../make/copy.js';

/** @import {Job} from '../builder.js' */

const PACKAGE = /^.*\/node_modules\/((?:@[^/]+\/)?[^/]+)/;

/** @param {string} file */
export const packageOf = (file) => PACKAGE.exec(file)?.[0];

/** @param {string} file */
function jsonOf(file) {
  try {
    return JSON.parse(textOf(file));
  } catch {
    return {};
  }
}

/**
 * The user's own compiler comes first, since the module is to be the one that ships.
 * @param {Job['toolchain']} toolchain
 */
function variablesFor({ env, compiler }) {
  if (which.sync('emcc', { nothrow: true })) return process.env;
  return { ...env, PATH: [env.PATH, path.dirname(compiler[0])].join(path.delimiter) };
}

export class Workspace {
  #job;
  /** @type {MakeCopy | undefined} */
  #copy;

  /** @param {Job} job */
  constructor(job) {
    this.#job = job;
    /** The user's working folder. */
    this.cwd = fs.realpathSync('.');
    /** What stands for it. */
    this.folder = this.locate(this.cwd);
  }

  /**
   * Where the user has, or would have, a file of the revision or of the copy.
   * @param {string} file
   */
  usersPath = (file) => {
    const { checkout } = this.#job;
    const original = this.#copy?.originalOf(file) ?? file;
    return checkout && isBelow(checkout.folder, original)
      ? path.join(checkout.revision.repository, path.relative(checkout.folder, original))
      : original;
  };

  /** The other way. @param {string} file */
  locate(file) {
    const { checkout } = this.#job;
    const inRevision =
      checkout && isBelow(checkout.revision.repository, file)
        ? path.join(checkout.folder, path.relative(checkout.revision.repository, file))
        : file;
    return this.#copy?.copyOf(inRevision) ?? inRevision;
  }

  /**
   * @template T
   * @param {string[]} scripts
   * @param {() => Promise<T>} work reads what has been built
   */
  async whenBuilt(scripts, work) {
    const { make, toolchain, inputs, log } = this.#job;
    if (!make) return work();
    const outside = scripts.find((file) => !isBelow(this.cwd, this.usersPath(file)));
    if (outside) {
      throw new UserError(
        `--make runs in a copy of this folder, which does not hold ${path.basename(outside)}; ` +
          "run twintick in the project's folder",
      );
    }
    const copy = new MakeCopy(this.folder, digest('script', make, toolchain.id));
    const record = path.join(copy.folder, 'state');
    const update = async () => {
      await Promise.all([markUsed(copy.folder), markUsed(copy.home)]);
      inputs.add({ files: copy.originals.filter((file) => isSource(file) && !packageOf(file)) });
      const state = copy.state();
      if (textOf(record) !== state) {
        fs.rmSync(record, { force: true });
        await copy.makeAfresh(log);
        const env = variablesFor(toolchain);
        await runMake(make, copy, { env, label: 'the script', folder: copy.folder, log });
        if (state === copy.state()) fs.writeFileSync(record, state);
      }
      this.#copy = copy;
      this.folder = copy.source;
      return work();
    };
    return withLock(copy.folder, log, () => copy.whileBuilding(false, update));
  }

  /**
   * Tells the job what has been read. A revision borrows node_modules from the working tree, by
   * which today's code must not pass for its own.
   * @param {string[]} files
   */
  noteRead(files) {
    const { checkout, inputs } = this.#job;
    const originals = files.map((file) => this.#copy?.originalOf(file) ?? file);
    inputs.add({ files: originals.filter((file) => fs.existsSync(file)) });
    if (!checkout) return;
    const { name, repository } = checkout.revision;
    const reinstall = "have --make install the packages, as in 'npm ci'";
    for (const file of files.map((each) => fs.realpathSync(each))) {
      const original = this.#copy?.originalOf(file) ?? file;
      if (!isBelow(repository, original)) continue;
      const folder = packageOf(file);
      const cause = folder
        ? this.#otherVersion(folder)
        : `would import ${path.relative('', original)} from the working tree`;
      if (cause) throw new UserError(`revision '${name}' ${cause}; ${reinstall}`);
    }
  }

  /**
   * @param {string} folder of a package that is borrowed
   * @returns {string | undefined} how the revision asks for another one
   */
  #otherVersion(folder) {
    const name = PACKAGE.exec(folder)?.[1] ?? '';
    const project = this.usersPath(folder).split('/node_modules/')[0];
    const { version } = jsonOf(path.join(folder, 'package.json'));
    const then = (/** @type {string} */ file) => jsonOf(path.join(this.locate(project), file));
    const place = path.relative(project, this.usersPath(folder));
    const locked = then('package-lock.json').packages?.[place]?.version;
    const range = (/** @type {any} */ manifest) =>
      manifest.dependencies?.[name] ?? manifest.devDependencies?.[name];
    const wanted = locked ?? range(then('package.json'));
    const present = locked ? version : range(jsonOf(path.join(project, 'package.json')));
    return wanted && wanted !== present
      ? `needs ${name} ${wanted}, but ${version} is installed`
      : undefined;
  }
}
