import { once } from 'node:events';
import { existsSync } from 'node:fs';
import path from 'node:path';
import { builtInBundle } from '../build/index.js';
import { interruptSignal } from '../driver/session.js';
import { UserError } from '../../portable/errors.js';
import { isBundle } from '../files.js';
import { serveFolder } from '../server.js';
import { EXIT } from '../terminal/program.js';
import { log, print } from '../terminal/text.js';

/**
 * @param {import('../../portable/core.js').Core} _core
 * @param {import('../../portable/types.js').Invocation} invocation
 */
export async function serve(_core, { inputs, host, port }) {
  const folder = inputs[0] ?? (await builtInBundle({ log }));
  if (!isBundle(folder) || !existsSync(path.join(folder, 'index.html'))) {
    throw new UserError(`${folder}: not a bundle with a page; make one with twintick build`);
  }
  const server = await serveFolder(path.resolve(folder), { host, port });
  const interrupted = once(interruptSignal(), 'abort');
  log(`Serving ${folder} until Ctrl-C, at`);
  await print(`${server.url}\n`);
  await interrupted;
  server.close();
  return EXIT.interrupted;
}
