import { readResults } from '../files.js';

/** @param {import('./job.js').Job} job */
export async function report({ core, sources, outputs }) {
  const files = [];
  for (const name of sources.names) files.push(await readResults(core, name));
  return outputs.conclude(core.open(files));
}
