import { readResults } from '../files.js';
import { conclude } from './conclude.js';

/**
 * @param {import('../../portable/core.js').Core} core
 * @param {import('../../portable/types.js').Invocation} invocation
 * @param {import('./conclude.js').Ending} [ending]
 */
export async function report(core, invocation, ending) {
  const files = [];
  for (const name of invocation.inputs) files.push(await readResults(core, name));
  return conclude(core.open(files), invocation, ending);
}
