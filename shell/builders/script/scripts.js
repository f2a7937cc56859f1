// Makes a suite of each script: its code for both kinds of engine, its files, and the runner.

import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../../../portable/errors.js';
import { linkedFile, PLATFORMS, treeOf } from '../../../portable/script/index.js';
import { measureFiles } from '../../bundle/code-size.js';
import { planData } from '../../bundle/data.js';
import { digest, digestFile } from '../../cache/digest.js';
import { cachePath, fillOnce } from '../../cache/entries.js';
import { isBelow } from '../../inputs/host-files.js';
import { scriptRunner } from '../../products/products.js';
import { suiteName } from '../suite-name.js';
import { assetsOf } from './assets.js';
import { link } from './link.js';
import { Workspace } from './workspace.js';

/** @import {Job} from '../builder.js' */

/**
 * @param {unknown} error
 * @param {Workspace} workspace
 * @param {Job} job
 */
function refusal(error, workspace, { checkout, make }) {
  const [first] = /** @type {import('esbuild').BuildFailure} */ (error).errors ?? [];
  if (!first) return error;
  const shown = (/** @type {string} */ file) =>
    path.relative(workspace.cwd, workspace.usersPath(path.resolve(workspace.folder, file)));
  const { location, text } = first;
  const where = location ? `${shown(location.file)}:${location.line}: ` : '';
  const revision = checkout ? `in revision '${checkout.revision.name}', ` : '';
  const isUnbuilt = !make && text.startsWith('Could not resolve ".');
  const advice = isUnbuilt ? '; if a build makes it, give the command with --make' : '';
  return new UserError(`${revision}${where}${text}${advice}`);
}

/**
 * A package that has nothing for browsers costs only their cells.
 * @param {string} script
 * @param {Workspace} workspace
 * @param {Job} job
 */
function linkForAll(script, workspace, job) {
  const linkFor = (/** @type {(typeof PLATFORMS)[number]} */ platform) =>
    link(script, platform, workspace).catch((error) => {
      const told = refusal(error, workspace, job);
      if (platform === 'node' || !(told instanceof UserError)) throw told;
      const code = `(async () => { throw new Error(${JSON.stringify(told.message)}); })`;
      return { linked: { code, sources: [], origins: [] }, imported: [] };
    });
  return Promise.all(PLATFORMS.map(linkFor));
}

/**
 * The lowest folder that holds them all.
 * @param {string} folder
 * @param {string[]} files
 * @returns {string}
 */
function rootOf(folder, files) {
  return files.every((file) => isBelow(folder, file))
    ? folder
    : rootOf(path.dirname(folder), files);
}

/**
 * @param {string} script a real path
 * @param {string} suite
 * @param {Workspace} workspace
 * @param {Job} job
 * @returns {Promise<import('../../trees/program.js').Program>}
 */
async function buildScript(script, suite, workspace, job) {
  const { usersPath, cwd } = workspace;
  const links = await linkForAll(script, workspace, job);
  const imported = [...new Set(links.flatMap((each) => each.imported))];
  const assets = assetsOf(script, imported, workspace.folder);
  const data = planData(job.data.map((given) => workspace.locate(path.resolve(cwd, given))));
  const files = [...new Set([...assets.files, ...(data?.files ?? []).map(({ source }) => source)])];
  workspace.noteRead([...imported, ...files]);

  const root = rootOf(cwd, [script, ...files].map(usersPath));
  const inTree = (/** @type {string} */ file) => path.relative(root, usersPath(file));
  const variant = assets.hasThreads ? 'threads' : 'plain';
  const runner = await scriptRunner(job.toolchain, job.log);
  /** @type {[name: string, source: string][]} */
  const copies = [
    ...['js', 'wasm'].map((ending) => [`${suite}.${variant}.${ending}`, `${runner}.${ending}`]),
    ...files.map((file) => [path.join(treeOf(suite), inTree(file)), file]),
  ].map(([name, source]) => [name, source]);
  const texts = [
    ...links.map(({ linked }, at) => [
      linkedFile(suite, PLATFORMS[at]),
      JSON.stringify({
        ...linked,
        sources: linked.sources.map(inTree),
        glue: linked.sources.filter(assets.isGlue).map(inTree),
      }),
    ]),
    ...assets.moduleFolders.map((folder) => [
      path.join(treeOf(suite), inTree(folder), 'package.json'),
      '{"type":"module"}',
    ]),
    // A bundle holds no empty folder, and the script has to have one to work in.
    [path.join(treeOf(suite), inTree(cwd), 'twintick-folder'), ''],
  ];
  const key = digest(
    texts,
    copies.map(([name, source]) => [name, digestFile(source)]),
  );
  const folder = await fillOnce(cachePath('programs', key), job.log, async (place) => {
    const prepared = (/** @type {string} */ name) => {
      fs.mkdirSync(path.dirname(path.join(place, name)), { recursive: true });
      return path.join(place, name);
    };
    for (const [name, text] of texts) fs.writeFileSync(prepared(name), text);
    for (const [name, source] of copies) fs.copyFileSync(source, prepared(name));
  });

  const parts = assets.files.filter((file) => /\.(wasm|data)$/.test(file));
  const shipped = [...new Set([...links[1].imported.filter((file) => file !== script), ...parts])];
  const sizes = shipped.length ? await measureFiles(shipped) : {};
  const figures = Object.entries(sizes).map(([name, value]) => ({ name, value }));
  return {
    suite,
    variant,
    folder,
    module: { suite, variant, bytes: sizes.shipped_bytes ?? 0, link_flags: '', figures },
    script: { entry: inTree(script), cwd: inTree(cwd) || '.', files: files.map(inTree) },
  };
}

/**
 * @param {string[]} given
 * @param {Job} job
 */
export function buildScripts(given, job) {
  const workspace = new Workspace(job);
  const scripts = given.map((file) => fs.realpathSync(file));
  const suites = scripts.map((file) => suiteName(path.parse(file).name));
  const twice = suites.findIndex((suite, at) => suites.indexOf(suite) < at);
  if (twice >= 0) throw new UserError(`${given[twice]}: another script has this name; rename one`);
  return workspace.whenBuilt(scripts, () => {
    const located = scripts.map((file) => workspace.locate(workspace.usersPath(file)));
    return Promise.all(located.map((file, at) => buildScript(file, suites[at], workspace, job)));
  });
}
