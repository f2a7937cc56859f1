// Adds a remote browser's results to a run's, as one more target that is paired with none.

/**
 * The parts of a results document that are touched here. The core checks the whole afterwards.
 * @typedef {object} Results
 * @property {string} baseline
 * @property {boolean} interrupted
 * @property {string[]} notes
 * @property {{name: string, pairing: string, environment: object, modules: object[]}[]} targets
 * @property {{name: string}[]} benchmarks
 * @property {{benchmark: string, target: string, status: string, message?: string, rounds: object[]}[]} measurements
 */

/**
 * @param {Results} results
 * @param {string} name
 * @param {import('./run-page.js').Harvest} harvest
 */
export function addRemote(results, name, { results: text, failure, note, version, rounds }) {
  /** @type {Partial<Results>} */
  const {
    targets = [],
    benchmarks = [],
    measurements = [],
    notes = [],
  } = text ? JSON.parse(text) : {};
  const { environment = {}, modules = [] } = targets[0] ?? {};
  const told = version ? { engine_version: version } : {};
  results.targets.push({ name, pairing: '', environment: { ...environment, ...told }, modules });
  results.notes = [...new Set([...results.notes, ...notes, ...(note ? [`${name}: ${note}`] : [])])];

  const known = new Set(results.benchmarks.map((benchmark) => benchmark.name));
  results.benchmarks = results.benchmarks.concat(
    benchmarks.filter((each) => !known.has(each.name)),
  );
  const measured = new Map(measurements.map((each) => [each.benchmark, each]));
  for (const { name: benchmark } of results.benchmarks) {
    const found = measured.get(benchmark);
    const cutShort = failure && (!found || (found.status === 'ok' && found.rounds.length < rounds));
    const error = cutShort ? { status: 'error', message: failure } : {};
    if (found || cutShort) {
      results.measurements.push({
        benchmark,
        status: 'ok',
        rounds: [],
        ...found,
        target: name,
        ...error,
      });
    }
  }
}
