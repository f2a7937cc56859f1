// Runs the command of `--make` in a copy of the project.

import fs from 'node:fs';
import path from 'node:path';
import { run, ToolError } from '../../toolchain/run.js';
import { firstError } from '../failures.js';
import { FAITHFUL_CCACHE } from '../../trees/ninja.js';

/**
 * @param {string} make
 * @param {import('./copy.js').MakeCopy} copy
 * @param {object} how
 * @param {NodeJS.ProcessEnv} how.env
 * @param {string} how.label of what is built
 * @param {string} how.folder gets the log
 * @param {import('../../cache/entries.js').Log} how.log
 */
export async function runMake(make, copy, { env, label, folder, log }) {
  const { source, gitSettings, originalOf } = copy;
  const logFile = path.join(folder, 'log.txt');
  log(`Running ${make} for ${label}`);
  try {
    const options = {
      cwd: source,
      env: { ...env, ...gitSettings, ...FAITHFUL_CCACHE, PWD: source },
    };
    fs.writeFileSync(logFile, (await run('', ['/bin/sh', '-c', make], options)).output);
  } catch (error) {
    if (!(error instanceof ToolError) || error.signal) throw error;
    const output = originalOf(error.output);
    fs.writeFileSync(logFile, `${output}\n`);
    const heading = `--make ${make}: it has failed for ${label}`;
    const failure = new ToolError(heading, output, null);
    const advice = output.includes('../')
      ? `\nOnly ${copy.root} is copied. If it needs more, name a folder above it.`
      : '';
    failure.message = `${heading}:\n${firstError(output)}\nThe whole log is in ${logFile}${advice}`;
    throw failure;
  }
}
