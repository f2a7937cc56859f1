import { once } from 'node:events';
import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { UserError } from '../../portable/errors.js';
import { builtInBundle } from '../builders/index.js';
import { interruptSignal } from '../driver/session.js';
import { isBundle } from '../files.js';
import { isPage } from '../page/document.js';
import { serveFolder } from '../server.js';
import { EXIT } from '../terminal/program.js';
import { log, print } from '../terminal/text.js';

/**
 * A page holds all that it needs. One without its bundle is served alone, since it may lie among
 * anybody's files.
 * @param {string} given a bundle, a page, or the folder of an index.html
 * @returns {{folder: string, only?: string}}
 */
function whatToServe(given) {
  const isFile = (/** @type {string} */ file) => existsSync(file) && statSync(file).isFile();
  const page = isFile(given) ? given : path.join(given, 'index.html');
  if (isFile(page) && page !== given && isBundle(given)) return { folder: path.resolve(given) };
  if (!isFile(page) || !isPage(readFileSync(page))) {
    throw new UserError(
      `${given}: not a bundle with a page, nor such a page; make one with twintick build`,
    );
  }
  const file = realpathSync(page);
  return { folder: path.dirname(file), only: path.basename(file) };
}

/** @param {import('./job.js').Job} job */
export async function serve({ sources, columns: { host, port } }) {
  const given = sources.names[0] ?? (await builtInBundle({ log }));
  const { folder, only } = whatToServe(given);
  const server = await serveFolder(folder, { host, port, only });
  const interrupted = once(interruptSignal(), 'abort');
  log(`Serving ${given} until Ctrl-C, at`);
  try {
    await print(`${server.url}\n`);
    await interrupted;
  } finally {
    server.close();
  }
  return EXIT.interrupted;
}
