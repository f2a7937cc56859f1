// Types for JavaScript, as a TypeScript declaration file.

import { reachedFrom, shortNames } from './shapes.js';

/** @import {Shape, Shapes} from './shapes.js' */

const RENAMED = {
  'report::Options': 'ReportOptions',
  'model::Module': 'BuiltModule',
  'history::Build': 'HistoryBuild',
  'history::Selection': 'HistorySelection',
  'history::SearchSetup': 'HistorySetup',
  'history::SearchStep': 'HistoryStep',
};

/**
 * @param {Shape} shape
 * @param {Record<string, string>} names
 * @returns {string}
 */
function typeOf(shape, names) {
  const inner = (/** @type {Shape} */ part) => typeOf(part, names);
  if (shape.$ref) return names[shape.$ref];
  if (shape.enum) return shape.enum.map(JSON.stringify).join(' | ');
  if (shape.anyOf) return shape.anyOf.map(inner).join(' | ');
  if (shape.items) return `(${inner(shape.items)})[]`;
  return shape.type === 'integer' ? 'number' : shape.type;
}

/**
 * What C++ writes has every key that it never leaves out. What it only reads needs the required ones.
 * @param {Shapes} shapes
 * @param {Shape[]} written
 * @param {Shape[]} read
 */
export function declarations(shapes, written, read) {
  const isWritten = new Set(reachedFrom(shapes, written));
  const names = shortNames(reachedFrom(shapes, [written, read]), RENAMED);
  const declare = (/** @type {string} */ name) => {
    const shape = shapes.definitions[name];
    const start = `/** \`${name}\` */\nexport type ${names[name]} =`;
    if (shape.enum) return `${start} ${typeOf(shape, names)};\n`;
    const present = isWritten.has(name) ? shape.written : shape.required;
    const members = Object.entries(shape.properties).map(
      ([key, member]) => `${key}${present.includes(key) ? '' : '?'}: ${typeOf(member, names)};`,
    );
    return `${start} {\n${members.join('\n')}\n};\n`;
  };
  return Object.keys(names).sort().map(declare).join('\n');
}
