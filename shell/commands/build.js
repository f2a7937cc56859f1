import path from 'node:path';
import { buildSuite } from '../builders/index.js';
import { openBundle } from '../files.js';
import { EXIT } from '../terminal/program.js';
import { log } from '../terminal/text.js';

/** @param {import('./job.js').Job} job */
export async function build({ sources, plan, outputs: { bundleFolder: output } }) {
  const { names, options, variables } = sources;
  await buildSuite({ sources: names, ...options, env: variables, label: plan.label, output, log });
  log(`Built ${output}; open ${path.join(output, 'index.html')}, or twintick run it`);
  const { manifest } = await openBundle(output);
  return manifest.suites.some(({ failures }) => failures) ? EXIT.failed : EXIT.fine;
}
