import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../../portable/errors.js';
import { digestFile } from '../cache/digest.js';

/**
 * Where `--data` files go in a bundle.
 * @typedef {object} Data
 * @property {string} cwd the working folder from which each `path` leads to its `file`
 * @property {{path: string, file: string, source: string, digest: string}[]} files
 */

// The page embeds the data as text, and JavaScript strings end at about 512 MiB.
const MAX_MIB = 256;
const MAX_FILES = 10_000;

/**
 * @param {string} given
 * @param {string} source where it really is
 * @returns {Generator<{given: string, source: string, size: number}>}
 */
function* expand(given, source) {
  const status = fs.statSync(source);
  fs.accessSync(source, fs.constants.R_OK);
  if (status.isFile()) {
    yield { given, source, size: status.size };
  } else if (status.isDirectory()) {
    for (const name of fs.readdirSync(source).sort()) {
      yield* expand(path.join(given, name), path.join(source, name));
    }
  } else {
    throw new UserError(
      `--data ${given}: neither a file nor a folder; save its contents to a file`,
    );
  }
}

/**
 * @param {string[]} entries
 * @param {(given: string) => string} locate
 * @param {string} option that names them
 */
function collect(entries, locate, option) {
  /** @type {Map<string, string>} each with its source */
  const paths = new Map();
  let bytes = 0;
  for (const entry of entries) {
    try {
      // A native program opens an absolute path itself, so every target has to get that very file.
      const place = path.isAbsolute(entry) ? entry : locate(entry);
      for (const { given, source, size } of expand(entry, place)) {
        if (!paths.has(given)) bytes += size;
        paths.set(given, source);
        if (bytes > MAX_MIB * 2 ** 20 || paths.size > MAX_FILES) {
          throw new UserError(
            `${option} ${entry}: a bundle holds at most ${MAX_MIB} MiB in ${MAX_FILES} files; give it less`,
          );
        }
      }
    } catch (error) {
      const { code, syscall, path: file } = /** @type {NodeJS.ErrnoException} */ (error);
      if (!syscall) throw error;
      const cause = code === 'ENOENT' ? 'no such file or folder' : `cannot read it (${code})`;
      throw new UserError(`${option} ${file}: ${cause}; check the path`);
    }
  }
  return [...paths];
}

/**
 * Mirrors the folders around the current one, so that a path such as ../in.txt works unchanged.
 * @param {string[]} entries files and folders, as the user gave them
 * @param {(given: string) => string} [locate] where to read them, if not there
 * @param {string} [option] that names them
 * @returns {Data | undefined}
 */
export function planData(entries, locate = (given) => given, option = '--data') {
  if (!entries.length) return undefined;
  const paths = collect(entries, locate, option);
  const climb = (/** @type {string} */ given) =>
    path.normalize(given).split(path.sep).lastIndexOf('..') + 1;
  const top = path.resolve('../'.repeat(Math.max(0, ...paths.map(([given]) => climb(given)))));
  const mirrored = (/** @type {string} */ given) =>
    path.isAbsolute(given)
      ? path.join('data/_absolute', path.resolve(given))
      : path.join('data', path.relative(top, given));
  return {
    cwd: mirrored('.'),
    files: paths.map(([given, source]) => ({
      path: given,
      file: mirrored(given),
      source: path.resolve(source),
      digest: digestFile(source),
    })),
  };
}
