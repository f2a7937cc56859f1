// The files that a script reads as it runs. They are known by the strings that name them.

import fs from 'node:fs';
import path from 'node:path';
import { listFiles } from '../../cache/digest.js';
import { statusOf } from '../../cache/input-states.js';
import { packageOf } from './workspace.js';

/** What Emscripten puts beside its glue. */
const PART = /\.(wasm|data|mem)$/;
const CODE = /\.[cm]?js$/;
/** A string that could be a relative path, or the end of a template that could. */
const NAME = /(?<=["'`]|\}(?=\/))[^"'`\\${}<>*?:\n]{1,200}\.\w{1,8}(?=["'`])/g;
const AS_URL = /new URL\(\s*["'`]$/;
const HIDDEN = /(^|\/)\.(?!\.?\/)/;

/**
 * @param {string} file one that is imported
 * @param {string} folder the working one
 * @param {boolean} isScript any file that it names counts, and not only the parts of a module
 */
function namedBy(file, folder, isScript) {
  const text = fs.readFileSync(file, 'utf8');
  const startsWorkers = /\bnew [\w.]*Worker\(/.test(text);
  const wanted = [...text.matchAll(NAME)].filter(({ 0: name, index }) => {
    if (HIDDEN.test(name)) return false;
    if (CODE.test(name)) return startsWorkers;
    return isScript || PART.test(name) || AS_URL.test(text.slice(Math.max(index - 12, 0), index));
  });
  const places = isScript ? [path.dirname(file), folder] : [path.dirname(file)];
  const found = wanted
    .flatMap(([name]) => places.map((place) => path.join(place, name)))
    .filter((each) => statusOf(each)?.isFile());
  return {
    files: startsWorkers ? [file, ...found] : found,
    isGlue: !isScript && /\bWebAssembly\.|__wbindgen/.test(text),
    mentionsWasm: /\.wasm["'`]/.test(text),
    hasThreads: startsWorkers && /\bem-pthread\b|\bPThread\b/.test(text),
  };
}

/**
 * Whether Node takes a Worker's .js file there for an ES module.
 * @param {string} folder
 * @returns {boolean}
 */
function holdsModules(folder) {
  const manifest = path.join(folder, 'package.json');
  if (statusOf(manifest)) return /"type"\s*:\s*"module"/.test(fs.readFileSync(manifest, 'utf8'));
  return folder !== path.sep && holdsModules(path.dirname(folder));
}

/**
 * @param {string} script
 * @param {string[]} imported with the script
 * @param {string} folder the working one
 */
export function assetsOf(script, imported, folder) {
  const code = imported.filter((file) => /\.[cm]?[jt]s$/.test(file));
  const findings = code.map((file) => ({ file, ...namedBy(file, folder, file === script) }));
  const files = [
    ...imported.filter((file) => PART.test(file)),
    ...findings.flatMap((each) => each.files),
  ];
  // A package that puts the name together gets all that it could mean.
  const packages = findings.flatMap((each) => (each.mentionsWasm && packageOf(each.file)) || []);
  for (const place of new Set(packages)) {
    if (files.some((file) => packageOf(file) === place && file.endsWith('.wasm'))) continue;
    files.push(...listFiles('/', place).filter((file) => PART.test(file)));
  }
  const glue = new Set(
    findings.flatMap(({ file, isGlue }) => (isGlue ? (packageOf(file) ?? file) : [])),
  );
  return {
    isGlue: (/** @type {string} */ file) => glue.has(packageOf(file) ?? file),
    files: [...new Set(files)].sort(),
    moduleFolders: files
      .filter((file) => file.endsWith('.js'))
      .map(path.dirname)
      .filter(holdsModules),
    hasThreads: findings.some((each) => each.hasThreads),
  };
}
