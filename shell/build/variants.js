import { readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { cachePath, fillOnce, prune } from '../setup/cache.js';
import { digest } from '../setup/digest.js';
import { run, ToolError } from '../setup/run.js';
import { VARIANTS } from './toolchain.js';

const TIMEOUT_MS = 30_000;

/**
 * Asks a built suite which wasm variants its benchmarks need.
 * @param {string} suite
 * @param {string[]} command runs the suite; its path changes whenever the suite does
 * @param {import('./data.js').Data | undefined} data which a suite may read to register benchmarks
 * @param {import('../setup/cache.js').Log} log
 */
export async function neededVariants(suite, command, data, log) {
  try {
    const folder = await fillOnce(
      cachePath('variants', digest(command, data)),
      log,
      async (place) => {
        const failure = `${suite}: could not list its benchmarks, so only its plain wasm variant is built`;
        const { stdout } = await run(failure, [...command, '--list-variants'], {
          timeout: TIMEOUT_MS,
        });
        await writeFile(path.join(place, 'list'), stdout);
        await prune('variants', 100);
      },
    );
    const lines = readFileSync(path.join(folder, 'list'), 'utf8').split('\n');
    return VARIANTS.filter((variant) => lines.includes(variant));
  } catch (error) {
    if (!(error instanceof ToolError) || error.signal === 'SIGINT') throw error;
    // A suite that dies on one target may still be measured on the others, where the run reports it.
    log(error.message.split('\n')[0].replace(/:$/, ''));
    return [];
  }
}
