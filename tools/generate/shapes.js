// The model's types, as shapes.cpp prints them.

import { buildInTree } from '../../shell/products/checkout-trees.js';
import { run } from '../../shell/toolchain/run.js';

/**
 * JSON Schema, whose `$ref` is a name in C++. `written` has the keys that are never left out.
 * @typedef {Record<string, any>} Shape
 */
/** @typedef {Record<string, any> & {definitions: Record<string, Shape>}} Shapes */

/** @returns {Promise<Shapes>} */
export async function readShapes() {
  const tree = await buildInTree('native', ['shapes'], console.error);
  return JSON.parse((await run('cannot list the types', [`${tree}/shapes`])).stdout);
}

/**
 * The definitions that `roots` lead to, each before those that it refers to.
 * @param {Shapes} shapes
 * @param {unknown} roots
 */
export function reachedFrom({ definitions }, roots) {
  /** @type {Set<string>} */
  const names = new Set();
  const visit = (/** @type {any} */ part) => {
    if (typeof part !== 'object' || names.has(part.$ref)) return;
    if (part.$ref) names.add(part.$ref);
    Object.values(part.$ref ? definitions[part.$ref] : part).forEach(visit);
  };
  visit(roots);
  return [...names];
}

/**
 * Gives each its name without namespaces, so that `session::Action::Kind` is `ActionKind`.
 * @param {string[]} names in C++
 * @param {Record<string, string>} exceptions by those names
 */
export function shortNames(names, exceptions) {
  const given = names.map((name) => exceptions[name] ?? name.replace(/\b[a-z_]+::|::/g, ''));
  const twice = given.find((name, index) => given.indexOf(name) !== index);
  if (twice) throw new Error(`two types in one generated file are named ${twice}; rename one`);
  return Object.fromEntries(names.map((name, index) => [name, given[index]]));
}
