// `twintick bisect`: builds and measures what src/core/search/bisection.h asks for.

import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { UserError } from '../../portable/errors.js';
import { findRevision } from '../builders/revision.js';
import { digest } from '../cache/digest.js';
import { cachePath, markUsed } from '../cache/entries.js';
import { commitsBetween, mergedBranch } from '../git/history.js';
import { EXIT } from '../terminal/program.js';
import { log } from '../terminal/text.js';
import { Revisions } from './revisions.js';
import { targetsInLockStep } from './sides.js';

/** @import {Core} from '../../portable/core.js' */
/** @import {BisectionEnding, BisectionStep, Commit, Plan} from '../../portable/types.js' */
/** @import {Job} from './job.js' */

/**
 * @typedef {object} Conclusion
 * @property {BisectionStep} step
 * @property {BisectionEnding} ending
 * @property {string} [results] the comparison that shows it; none if the ends are one commit
 */

const STATUS = { found: EXIT.fine, alike: EXIT.failed, undecided: EXIT.badInput };

/** Compares commits, and keeps the results until the search has ended. */
class Comparer {
  #job;
  #revisions;
  #folder;
  /** @type {Map<string, number>} how often each comparison has been asked for */
  #counts = new Map();

  /**
   * @param {Job} job
   * @param {string} repository
   * @param {string[]} ends
   */
  constructor(job, repository, ends) {
    this.#job = job;
    this.#revisions = new Revisions(repository);
    this.#folder = cachePath('bisections', digest(repository, ends, job.sources.names));
  }

  /**
   * @param {BisectionStep} step
   * @param {Commit[]} commits
   * @returns {Promise<string>} a results document
   */
  async compare({ old_commit, new_commit, plan, target }, commits) {
    const job = { ...this.#job, plan };
    const targets = targetsInLockStep(job.columns).filter(({ name }) => !target || name === target);
    const bundles = [];
    for (const { hash } of [commits[old_commit], commits[new_commit]]) {
      bundles.push(await this.#revisions.build(job, targets, hash));
    }
    const built = bundles.map(({ folder }) => folder);
    const key = digest(built, plan, target, job.columns, job.sources.variables);
    this.#counts.set(key, (this.#counts.get(key) ?? 0) + 1);
    const file = path.join(this.#folder, `${key}-${this.#counts.get(key)}.json`);
    await markUsed(this.#folder);
    if (existsSync(file)) {
      log('This was measured before the interruption');
      return readFile(file, 'utf8');
    }
    const results = await this.#revisions.compare(job, targets, bundles);
    await mkdir(this.#folder, { recursive: true });
    // Not `core.save`, whose refusal would pass for that of a commit that does not build.
    await writeFile(`${file}.draft`, results);
    await rename(`${file}.draft`, file);
    return results;
  }

  /** So that the same command measures anew. */
  forget() {
    return rm(this.#folder, { recursive: true, force: true });
  }
}

/**
 * @param {Core} core
 * @param {Comparer} comparer
 * @param {Commit[]} commits
 * @param {Plan} plan
 * @returns {Promise<Conclusion>}
 */
async function search(core, comparer, commits, plan) {
  const bisection = core.bisect(commits, plan);
  /** @type {string[]} */
  const results = [];
  try {
    for (let step = bisection.next(); ; step = bisection.next()) {
      const { ending } = step;
      if (ending) return { step, ending, results: results.at(ending.outcome === 'found' ? -1 : 0) };
      log(step.text);
      try {
        results.push(await comparer.compare(step, commits));
      } catch (error) {
        // The ends come first, and nothing can stand in for them.
        if (!(error instanceof UserError) || results.length === 0) throw error;
        log(`Stepping over it: ${error.message.split('\n')[0].replace(/:$/, '')}`);
        bisection.stepOver();
        continue;
      }
      const finding = bisection.accept(results[results.length - 1]);
      if (finding) log(finding);
    }
  } finally {
    bisection.release();
  }
}

/**
 * Where the answer is a merge, the search goes on in the branch that it merged. The merge remains
 * the answer unless a commit there is confirmed.
 * @param {(commits: Commit[]) => Promise<Conclusion>} searchAmong
 * @param {string} repository
 * @param {Commit[]} commits
 * @returns {Promise<Conclusion>}
 */
async function searchThroughMerges(searchAmong, repository, commits) {
  const conclusion = await searchAmong(commits);
  const { old_commit, new_commit } = conclusion.step;
  if (conclusion.ending.outcome !== 'found') return conclusion;
  const branch = await mergedBranch(repository, commits[new_commit].hash, commits[old_commit].hash);
  if (!branch) return conclusion;
  log('That commit is a merge; searching the branch that it merged');
  const inner = await searchThroughMerges(searchAmong, repository, branch).catch((error) => {
    if (!(error instanceof UserError)) throw error;
    log(error.message);
  });
  if (inner?.ending.outcome === 'found') return inner;
  log('No one commit of that branch is confirmed, so the merge is the answer');
  return conclusion;
}

/** @param {Job} job */
export async function bisect(job) {
  const { core, sources, plan } = job;
  const good = await findRevision(sources.versions.good, sources.names);
  const bad = await findRevision(sources.versions.bad, sources.names);
  const { repository } = good;
  targetsInLockStep(job.columns);
  job.outputs.check();
  const commits = await commitsBetween(good, bad);
  const comparer = new Comparer(job, repository, [good.commit, bad.commit]);
  const { ending, results } = await searchThroughMerges(
    (line) => search(core, comparer, line, plan),
    repository,
    commits,
  );
  const outputs = results ? job.outputs : job.outputs.savingIn('');
  const reports = results ? outputs.open(results) : core.open([]);
  reports.endBisection(ending);
  await outputs.conclude(reports);
  // Any other format is for a program or a file.
  if (outputs.report.format !== 'table') {
    log(ending.message);
    for (const { hash, subject } of ending.commits) log(`${hash} ${subject}`);
  }
  await comparer.forget();
  return STATUS[ending.outcome];
}
