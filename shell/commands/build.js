import path from 'node:path';
import { buildSuite } from '../builders/index.js';
import { openBundle } from '../files.js';
import { namedVariables } from '../inputs/index.js';
import { EXIT } from '../terminal/program.js';
import { log } from '../terminal/text.js';
import { buildOptions } from './bundle.js';

/**
 * @param {import('../../portable/core.js').Core} _core
 * @param {import('../../portable/types.js').Invocation} invocation
 */
export async function build(_core, invocation) {
  const { inputs, output_folder } = invocation;
  await buildSuite({
    sources: inputs,
    ...buildOptions(invocation),
    env: namedVariables(invocation),
    label: invocation.plan.label,
    output: output_folder,
    log,
  });
  log(`Built ${output_folder}; open ${path.join(output_folder, 'index.html')}, or twintick run it`);
  const { manifest } = await openBundle(output_folder);
  return manifest.suites.some(({ failures }) => failures) ? EXIT.failed : EXIT.fine;
}
