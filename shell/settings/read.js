// Parses twintick.toml. The core checks what it holds; see src/core/options/settings.h.

import { readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { UserError } from '../../portable/errors.js';
import { matchesOf } from '../builders/patterns.js';
import { causeOf } from '../disk.js';
import { flagsIn } from '../toolchain/flags.js';

/** @import {AST} from 'toml-eslint-parser' */
/** @import {Setting} from '../../portable/types.js' */

const MAX_KIB = 256;
/** @type {Record<string, Setting['values'][number]['type']>} */
const TYPES = { string: 'text', integer: 'number', float: 'number', boolean: 'boolean' };

/** @param {AST.TOMLContentNode} node */
function valueOf(node) {
  const { line } = node.loc.start;
  return node.type === 'TOMLValue'
    ? { type: TYPES[node.kind] ?? 'other', text: String(node.value), line }
    : { type: /** @type {const} */ ('other'), text: '', line };
}

/**
 * @param {AST.TOMLKeyValue | AST.TOMLTable} node
 * @param {string[]} outer the keys of the tables around it
 * @returns {Setting[]}
 */
function entriesOf(node, outer) {
  const key = [...outer, ...node.key.keys.map((part) => ('name' in part ? part.name : part.value))];
  const { line } = node.loc.start;
  const value = node.type === 'TOMLTable' ? node : node.value;
  if ('body' in value) {
    const heading = { key, line, is_list: 'kind' in value && value.kind === 'array', values: [] };
    return [heading, ...value.body.flatMap((entry) => entriesOf(entry, key))];
  }
  const is_list = value.type === 'TOMLArray';
  return [{ key, line, is_list, values: (is_list ? value.elements : [value]).map(valueOf) }];
}

/** @param {string} file */
function readText(file) {
  const status = statSync(file);
  if (!status.isFile()) throw new Error('it is not a file');
  if (status.size > MAX_KIB * 1024) throw new Error(`it is larger than ${MAX_KIB} KiB`);
  const bytes = readFileSync(file);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Error('TOML has to be UTF-8; save it as that');
  }
}

/** @param {string} file */
function parseFile(file) {
  // Loaded late, since most runs have no such file.
  const toml = /** @type {import('toml-eslint-parser')} */ (
    createRequire(import.meta.url)('toml-eslint-parser')
  );
  try {
    return toml.parseTOML(readText(file)).body[0].body.flatMap((node) => entriesOf(node, []));
  } catch (error) {
    throw new UserError(
      error instanceof toml.ParseError
        ? `${file}:${error.lineNumber}: not valid TOML at column ${error.column + 1}: ${error.message}`
        : `${file}: cannot read it: ${causeOf(error)}`,
    );
  }
}

/**
 * @param {string} file
 * @returns {{entries: Setting[], sources?: string[]}} with `sources` as they are written, if one
 *   of them is a pattern
 */
export function readSettings(file) {
  const entries = parseFile(file);
  const valuesOf = (/** @type {string} */ name) => entries.find(({ key }) => String(key) === name);
  for (const entry of ['flags', 'define'].flatMap((name) => valuesOf(name) ?? [])) {
    entry.values = entry.values.flatMap((value) =>
      flagsIn(value.text).map((text) => ({ ...value, text })),
    );
  }
  const sources = valuesOf('sources')?.values ?? [];
  const isPattern = sources.map(({ text, line }) => {
    const matches = matchesOf(path.dirname(file), text);
    if (matches?.length === 0)
      throw new UserError(`${file}:${line}: sources: no file matches ${text}`);
    return matches;
  });
  return {
    entries,
    sources: isPattern.some(Boolean) ? sources.map(({ text }) => text) : undefined,
  };
}
