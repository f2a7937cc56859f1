// The schemas in docs/.

import { reachedFrom, shortNames } from './shapes.js';

/** @import {Shape, Shapes} from './shapes.js' */

/**
 * What src/model/results_read.cpp checks after the codec, as far as a schema can say it.
 * @param {Record<string, Shape>} types by their names in the schema
 * @param {Shapes} limits
 */
function addReadersChecks(types, { formatVersion, maxTargets, maxCells, emptyAsNothing }) {
  const { results, benchmark, measurement, round, profiled_stack: stack, concern } = types;
  const notEmpty = { type: 'array', minItems: 1 };
  results.required.unshift('format_version');
  results.properties = { format_version: { const: formatVersion }, ...results.properties };
  results.properties.targets.maxItems = maxTargets;
  results.properties.benchmarks.maxItems = maxCells;
  results.properties.measurements.maxItems = maxCells;
  results.properties.derived = {
    description:
      'Figures, warnings and verdicts for scripts. twintick ignores it and derives them again.',
    type: 'object',
  };
  benchmark.properties.unit.enum = ['ns', 'us', 'ms', 's'];
  measurement.if = { properties: { status: { const: 'ok' } } };
  measurement.then = { required: ['rounds'], properties: { rounds: notEmpty } };
  round.properties.checksum.pattern = '^[0-9a-f]{16}$';
  Object.assign(round.properties.samples, { type: 'object', properties: { iterations: notEmpty } });
  Object.assign(stack.properties.frames, notEmpty);
  concern.enum.push(emptyAsNothing);
}

const DIALECT = 'https://json-schema.org/draft/2020-12/schema';

/**
 * The types that `root` leads to, by their names in a schema.
 * @param {Shapes} shapes
 * @param {Shape} root
 * @returns {Record<string, Shape>}
 */
function publishedTypes(shapes, root) {
  const names = shortNames(reachedFrom(shapes, root), {
    'model::ProfiledFunction': 'Function',
    'model::Sample': 'Columns',
  });
  const keyOf = (/** @type {string} */ name) =>
    names[name].replace(/\B[A-Z]/g, '_$&').toLowerCase();
  /** @type {(key: string, value: any) => unknown} */
  const published = (key, value) => {
    if (key === 'written' || (key === 'required' && !value.length)) return undefined;
    return key === '$ref' ? `#/$defs/${keyOf(value)}` : value;
  };
  const entries = Object.keys(names).map((name) => [keyOf(name), shapes.definitions[name]]);
  return JSON.parse(JSON.stringify(Object.fromEntries(entries), published));
}

/**
 * @param {Shapes} shapes
 * @param {string} notice
 */
export function historySchema(shapes, notice) {
  const { record, ...$defs } = publishedTypes(shapes, shapes.history);
  return JSON.stringify({
    $schema: DIALECT,
    $comment: notice,
    title: `A line of a twintick history, format ${shapes.historyVersion}`,
    description: 'Unknown keys are ignored, and so are the order of lines and repeated lines.',
    ...record,
    anyOf: ['commits', 'build', 'comparison'].map((key) => ({ required: [key] })),
    $defs,
  });
}

/**
 * @param {Shapes} shapes
 * @param {string} notice
 */
export function resultsSchema(shapes, notice) {
  const types = publishedTypes(shapes, shapes.results);
  addReadersChecks(types, shapes);
  const { results, ...$defs } = types;
  return JSON.stringify({
    $schema: DIALECT,
    $comment: notice,
    title: `twintick results, format ${shapes.formatVersion}`,
    description:
      'Every raw sample of a run. Unknown keys are ignored. The reader also checks that names are ' +
      'unique, that references name something, and that a set of columns has one length.',
    ...results,
    $defs,
  });
}
