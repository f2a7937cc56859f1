// Joins a script and all that it imports into one function, as the user's own bundler would.

import { readFile } from 'node:fs/promises';
import { isBuiltin, SourceMap } from 'node:module';
import path from 'node:path';
import * as esbuild from 'esbuild';

/** @import {Linked} from '../../../portable/script/index.js' */
/** @typedef {'node' | 'browser'} Platform */

const PLACES = /\bimport\.meta\b|\b__(dir|file)name\b|\blocation\.href\b/;

/**
 * The bundle has moved a file, so it is told where it is. portable/script/index.js answers.
 * @param {string} file from the working folder
 * @param {Platform} platform
 * @returns {Record<string, string>}
 */
function placeNames(file, platform) {
  const place = `twintickHost.places._${Buffer.from(file).toString('hex')}`;
  return platform === 'node'
    ? { 'import.meta': place, __filename: `${place}.filename`, __dirname: `${place}.dirname` }
    : { 'import.meta': place, 'self.location.href': `${place}.url` };
}

/**
 * A module that stands for an imported .wasm file, as the proposal for that has it.
 * @param {string} file
 */
async function wasmAsModule(file) {
  const module = await WebAssembly.compile(await readFile(file));
  const text = JSON.stringify;
  const needed = [...new Set(WebAssembly.Module.imports(module).map((each) => each.module))];
  const names = WebAssembly.Module.exports(module).map(({ name }) => text(name));
  return [
    ...needed.map((name, at) => `import * as needed${at} from ${text(name)};`),
    `const response = await fetch(new URL(${text(`./${path.basename(file)}`)}, import.meta.url));`,
    `const imports = {${needed.map((name, at) => `${text(name)}: needed${at}`)}};`,
    'const { instance } = await WebAssembly.instantiate(await response.arrayBuffer(), imports);',
    ...names.map((name, at) => `const own${at} = instance.exports[${name}];`),
    `export {${names.map((name, at) => `own${at} as ${name}`)}};`,
  ].join('\n');
}

/**
 * @param {Platform} platform
 * @param {import('./workspace.js').Workspace} workspace
 * @returns {esbuild.Plugin}
 */
const hosting = (platform, workspace) => ({
  name: 'twintick',
  setup(build) {
    build.onResolve({ filter: /^[^./]/ }, async ({ path: name, ...how }) => {
      if (name === 'twintick') return { path: name, namespace: 'host' };
      if (how.pluginData) return undefined;
      if (isBuiltin(name) && platform === 'node') return { path: name, namespace: 'host' };
      const { kind, importer, resolveDir } = how;
      const found = await build.resolve(name, { kind, importer, resolveDir, pluginData: true });
      if (found.errors.length === 0) return undefined;
      if (isBuiltin(name)) return { path: name, namespace: 'host' };
      // Glue asks for these in code that never runs, or under a guard.
      return kind === 'import-statement' ? undefined : { path: name, external: true };
    });
    build.onLoad({ filter: /./, namespace: 'host' }, ({ path: name }) => ({
      contents:
        name === 'twintick'
          ? 'export const { benchmark } = twintickHost;'
          : `module.exports = twintickHost.builtIn(${JSON.stringify(name)});`,
    }));
    build.onLoad({ filter: /\.([cm]?[jt]s|wasm)$/, namespace: 'file' }, async ({ path: file }) => {
      const isWasm = file.endsWith('.wasm');
      const text = isWasm ? await wasmAsModule(file) : await readFile(file, 'utf8');
      if (!PLACES.test(text)) return undefined;
      const { code } = await esbuild.transform(text, {
        define: placeNames(path.relative(workspace.cwd, workspace.usersPath(file)), platform),
        loader: file.endsWith('ts') ? 'ts' : 'js',
        sourcemap: 'inline',
        sourcefile: file,
      });
      return { contents: code };
    });
  },
});

/**
 * The source and line of each line of the code.
 * @param {string} code
 * @param {any} map
 */
function originsOf(code, map) {
  const lookUp = new SourceMap(map);
  const indices = new Map(map.sources.map((/** @type {string} */ name, at = 0) => [name, at]));
  return code.split('\n').flatMap((text, line) => {
    const entry = lookUp.findEntry(line, text.length);
    const isOfLine = 'originalSource' in entry && entry.generatedLine === line;
    return isOfLine ? [indices.get(entry.originalSource) ?? -1, entry.originalLine + 1] : [-1, 0];
  });
}

/**
 * @param {string} script
 * @param {Platform} platform
 * @param {import('./workspace.js').Workspace} workspace
 * @returns {Promise<{linked: Omit<Linked, 'glue'>, imported: string[]}>} with the sources and those files as
 *   whole paths. It throws esbuild's failure.
 */
export async function link(script, platform, workspace) {
  const { folder } = workspace;
  const { outputFiles, metafile } = await esbuild.build({
    absWorkingDir: folder,
    entryPoints: [script],
    outfile: 'linked.js',
    write: false,
    bundle: true,
    format: 'esm',
    platform,
    // A bundler's own condition, which Node does not know.
    conditions: platform === 'node' ? [] : undefined,
    banner: { js: '(async function (twintickHost, require) { "use strict";' },
    footer: { js: '})' },
    legalComments: 'inline',
    sourcemap: 'external',
    sourcesContent: false,
    metafile: true,
    logLevel: 'silent',
    plugins: [hosting(platform, workspace)],
  });
  const [map, code] = ['.map', '.js'].map(
    (ending) => outputFiles.find((file) => file.path.endsWith(ending))?.text ?? '',
  );
  const parsed = JSON.parse(map);
  const whole = (/** @type {string} */ name) => path.resolve(folder, name);
  const linked = {
    // A function can hold neither, and nobody imports the script.
    code: code.replace(/^#!.*/, '').replace(/^export \{[^}]*\};$/m, (all) => all.replace(/./g, '')),
    sources: parsed.sources.map((/** @type {string} */ name) => whole(decodeURI(name))),
    origins: originsOf(code, parsed),
  };
  const imported = Object.keys(metafile.inputs).filter(
    (name) => !/^(host|\(disabled\)):/.test(name),
  );
  return { linked, imported: imported.map(whole) };
}
