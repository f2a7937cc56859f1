// `twintick history`: builds and measures what src/core/history/search.h asks for, and appends
// the lines that it gives.

import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../../portable/errors.js';
import { firstError } from '../builders/failures.js';
import { programFiles } from '../builders/programs.js';
import { findRevision } from '../builders/revision.js';
import { contentDigest } from '../bundle/content-digest.js';
import { digest } from '../cache/digest.js';
import { cachePath } from '../cache/entries.js';
import { causeOf } from '../disk.js';
import { readResults } from '../files.js';
import { isShallow } from '../git/git.js';
import { commitsBetween, resolveRevision } from '../git/history.js';
import { historyReport } from '../page/html-report.js';
import { log, print } from '../terminal/text.js';
import { ToolError } from '../toolchain/run.js';
import { Revisions } from './revisions.js';
import { targetsInLockStep } from './sides.js';

/** @import {History} from '../../portable/core.js' */
/** @import {Job} from './job.js' */
/** @import {Target} from '../targets/target.js' */

const now = () => new Date().toISOString();

/**
 * In one write, so that the lines of two jobs do not mix.
 * @param {string} file
 * @param {string} lines
 */
function append(file, lines) {
  if (!lines) return;
  try {
    const descriptor = fs.openSync(file, 'a+');
    const { size } = fs.fstatSync(descriptor);
    const last = Buffer.from('\n');
    if (size > 0) fs.readSync(descriptor, last, { position: size - 1 });
    fs.writeFileSync(descriptor, last.toString() === '\n' ? lines : `\n${lines}`);
    fs.fsyncSync(descriptor);
    fs.closeSync(descriptor);
  } catch (error) {
    throw new UserError(`${file}: cannot write it: ${causeOf(error)}`);
  }
}

/**
 * The file is shared, and a failed `assert` names a revision's source by its place in the cache.
 * @param {string} results
 * @param {string} repository
 */
const withoutCacheFolders = (results, repository) =>
  results
    .replaceAll(cachePath(), '\0')
    .replace(/(\0\/\w+\/\w+\/(current|source))+/g, '\0')
    .replaceAll(`\0${repository}/`, '')
    .replaceAll('\0', 'CACHE');

/** @param {string} file */
function checkWritable(file) {
  try {
    fs.accessSync(fs.existsSync(file) ? file : path.dirname(file), fs.constants.W_OK);
  } catch (error) {
    throw new UserError(`${file}: cannot write it: ${causeOf(error)}`);
  }
}

/**
 * Why a commit does not build. The file is shared, so that names no folder of this machine.
 * @param {unknown} error
 */
function failureOf(error) {
  if (!(error instanceof UserError) || (error instanceof ToolError && error.signal)) throw error;
  log(error.message);
  return `does not build: ${firstError(error instanceof ToolError ? error.output : error.message)}`;
}

/**
 * @param {Job} job
 * @param {History} records
 * @param {string} repository
 * @param {Target[]} targets
 */
async function search(job, records, repository, targets) {
  const revisions = new Revisions(repository);
  // Always for all targets and rows, so that a commit's build is found in the cache.
  const build = (/** @type {string} */ hash) => revisions.build(job, targets, hash);
  const inputs = programFiles({ ...job.sources.options, sources: job.sources.names });
  for (let step = records.next(); step.action !== 'done'; step = records.next()) {
    const { old_commit, new_commit, plan } = step;
    log(step.text);
    if (step.action === 'build') {
      const outcome = await build(new_commit).then(
        (bundle) => ({
          digests: targets.map(({ name, build: kind }) => ({
            target: name,
            digest: contentDigest(bundle, kind, inputs),
          })),
        }),
        (error) => ({ failure: failureOf(error) }),
      );
      records.acceptBuild({ commit: new_commit, ...outcome }, now());
    } else {
      const asked = targets.filter(({ name }) => step.targets.includes(name));
      const bundles = [await build(old_commit), await build(new_commit)];
      const results = await revisions.compare({ ...job, plan }, asked, bundles);
      records.acceptComparison(withoutCacheFolders(results, repository), now());
    }
    append(job.outputs.history.file, records.takeLines());
  }
}

/**
 * @param {Job} job
 * @param {History} records
 * @returns {Promise<{tip: string, shallow: boolean}>}
 */
async function measure(job, records) {
  const { sources, plan } = job;
  const { from, to, file, least_step } = job.outputs.history;
  const first = await findRevision(from, sources.names);
  const last = await findRevision(to || 'HEAD', sources.names);
  const targets = targetsInLockStep(job.columns);
  checkWritable(file);
  const commits = await commitsBetween(first, last, ['--from', '--to']);
  const shallow = await isShallow(first.repository);
  const asked = [sources.names, sources.options, plan.filter, plan.all, plan.arguments];
  const kinds = [...new Set(targets.map((target) => target.build))].sort();
  // The same in every clone.
  const setup = digest(JSON.stringify(asked).replaceAll(first.repository, ''), kinds);
  const names = targets.map(({ name }) => name);
  records.start({ commits, plan, targets: names, setup, shallow, least_step, created: now() });
  await search(job, records, first.repository, targets);
  append(file, records.takeLines());
  return { tip: last.commit, shallow };
}

/**
 * What to show of a file to which nothing is added.
 * @param {Job} job
 */
async function selectionOf({ sources, columns, outputs }) {
  const { to } = outputs.history;
  return {
    tip: to && (await resolveRevision(to, sources.names[0] ?? '.')).commit,
    targets: columns.targets.flatMap((list) => list.split(',')),
  };
}

/** @param {Job} job */
export async function history(job) {
  const { core, plan, outputs } = job;
  const { from, file, least_step } = outputs.history;
  const exists = fs.existsSync(file);
  if (!from && !exists) {
    throw new UserError(`${file}: no such file; start it with twintick history --from REV SOURCE`);
  }
  const records = core.openHistory(
    exists ? await readResults(core, file) : { name: file, content: '' },
  );
  try {
    const selection = await (from ? measure(job, records) : selectionOf(job));
    const isPage = outputs.report.format === 'html';
    const { text, diagnostics, status } = records.render(
      { ...selection, filter: plan.filter, least_step },
      isPage ? { ...outputs.report, format: 'view' } : outputs.report,
    );
    await print(isPage ? await historyReport(text) : text);
    if (diagnostics) log(diagnostics.trimEnd());
    return status;
  } finally {
    records.release();
  }
}
