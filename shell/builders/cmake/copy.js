// The copy that CMake builds, with twintick in place of Google Benchmark.

import fs from 'node:fs';
import path from 'node:path';
import { FolderCopy, remove, statusesBelow } from '../../cache/folder-copy.js';
import { statusOf } from '../../cache/input-states.js';
import { clearTree } from '../../trees/ninja.js';
import { layoutToBuild } from '../copies/layout.js';
import { CODE, INCIDENTAL, ProjectCopy } from '../copies/project-copy.js';
import { isGoogleBenchmark } from '../copies/submodules.js';
import { standIn } from './stand-in.js';

/** @import {Log} from '../../cache/entries.js' */

/** FetchContent keeps these up to date by itself, and they take the network. */
const DOWNLOADS = /^_deps\/[^/]+-(src|subbuild)$/;

/**
 * @param {string} root
 * @param {string} prefix of twintick's package
 * @param {import('../copies/submodules.js').Submodule[]} submodules
 */
export function cmakeLayout(root, prefix, submodules) {
  const { own, around, isOwn } = layoutToBuild(root, (folder) =>
    isGoogleBenchmark(folder, submodules) ? standIn(prefix, folder) : undefined,
  );
  const layout = new Map([...around, ...own]);
  standIn(prefix).forEach((entry, below) => layout.set(path.join('stand-in', below), entry));
  return { layout, isOwn };
}

export class CMakeCopy extends ProjectCopy {
  #prefix;
  /** @type {string[]} what earlier builds have put among the sources */
  #generated = [];

  /**
   * @param {string} project its real path
   * @param {string} key tells this build from the project's others
   * @param {string} prefix of twintick's package
   */
  constructor(project, key, prefix) {
    super(project, key, ['CMakeLists.txt']);
    this.#prefix = prefix;
    this.standIn = path.join(this.stage, 'stand-in');
  }

  /**
   * Brings the copy up to date, and runs a build in it.
   * @template T
   * @param {Log} log
   * @param {() => Promise<T>} build
   */
  async updateFor(log, build) {
    const { layout, isOwn } = cmakeLayout(this.root, this.#prefix, this.submodules);
    const copy = new FolderCopy(this.stage, this.record);
    const { fresh, edited, altered, added } = copy.check(layout);
    const matters = (/** @type {string} */ place) => !INCIDENTAL.test(place);
    const besideBuild = added.filter((place) => place.includes('/'));
    this.#generated = besideBuild.map((place) => path.join(this.stage, place));

    // What a build has generated is kept only while nothing has changed that could have decided it.
    const ended = path.join(this.folder, 'ended');
    const endedMs = statusOf(ended)?.ctimeMs ?? 0;
    const statuses = this.#generated.filter(matters).flatMap(statusesBelow);
    const causes = [...fresh, ...edited.filter((place) => !CODE.test(place))].filter(isOwn);
    const isDoubtful = causes.some(matters) || statuses.some(({ ctimeMs }) => ctimeMs > endedMs);
    if (altered.some(matters) || (statuses.length > 0 && isDoubtful)) this.startAfresh();

    await copy.mend((amount) => log(`Copying ${this.root} to build it: ${amount}`));
    return build().finally(() => fs.writeFileSync(ended, new Date().toISOString()));
  }

  /** Removes what earlier builds have written, among the sources and in the build tree. */
  startAfresh = () => {
    clearTree(this.buildTree, DOWNLOADS);
    for (const file of this.#generated.splice(0)) remove(file);
  };
}
