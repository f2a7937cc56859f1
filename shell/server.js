import { once } from 'node:events';
import { realpath, stat } from 'node:fs/promises';
import { createServer, STATUS_CODES } from 'node:http';
import { isIPv6 } from 'node:net';
import path from 'node:path';
import { UserError } from '../portable/errors.js';

/** Isolation gives a page threads and a fine clock. Nothing is cached, so each tab starts cold. */
const HEADERS = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
  'Cache-Control': 'no-store',
  'X-Content-Type-Options': 'nosniff',
};

/** @type {Record<string, string>} */
const CANNOT_LISTEN = {
  EADDRINUSE: 'the port is in use; choose another with --port, or --port 0 for a free one',
  EACCES: 'this user may not use the port; choose one above 1023 with --port',
  EADDRNOTAVAIL: 'it is not an address of this machine; check --host',
  ENOTFOUND: 'no such host; check --host',
};

/**
 * One path that is not a file of the folder.
 * @typedef {object} Route
 * @property {string} path
 * @property {(query: URLSearchParams) => string | Uint8Array | null} answer null for nothing
 */

/**
 * @typedef {object} Offer
 * @property {Route} [route]
 * @property {string} [only] the one file of the folder to serve, which also stands for its index
 */

/**
 * @param {string} root
 * @param {string} target of a request
 * @returns {Promise<string | null>} the regular file that it means, relative to the root; null if
 *   there is none, or if dots or links lead outside
 */
async function resolveInside(root, target) {
  try {
    const wanted = decodeURIComponent(target.split('?')[0]).replace(/\/$/, '/index.html');
    const file = await realpath(path.join(root, wanted));
    const relative = path.relative(await realpath(root), file);
    return relative.split(path.sep)[0] !== '..' && (await stat(file)).isFile() ? relative : null;
  } catch {
    return null;
  }
}

/**
 * @param {string} root
 * @param {import('node:http').IncomingMessage} request
 * @param {import('node:http').ServerResponse} response
 * @param {Offer} offer
 */
async function answer(root, request, response, { route, only }) {
  for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
  /** @param {number} status */
  const refuse = (status) =>
    response
      .writeHead(status, { 'Content-Type': 'text/plain', Allow: 'GET, HEAD' })
      .end(`${STATUS_CODES[status]}\n`);
  if (request.method !== 'GET' && request.method !== 'HEAD') return refuse(405);
  if (route && request.url?.startsWith(`${route.path}?`)) {
    const body = route.answer(new URLSearchParams(request.url.slice(route.path.length)));
    if (body === null) return refuse(404);
    return response.writeHead(200, { 'Content-Type': 'application/octet-stream' }).end(body);
  }
  const target = request.url ?? '/';
  const file = only && /^\/(\?|$)/.test(target) ? only : await resolveInside(root, target);
  if (file === null || (only && file !== only)) return refuse(404);
  // A Worker is refused the type that is registered for this ending.
  if (file.endsWith('.cjs')) response.setHeader('Content-Type', 'text/javascript');
  // Imported late: most runs start no browser.
  const { default: send } = await import('send');
  return send(request, encodeURIComponent(file), { root, dotfiles: 'allow' }).pipe(response);
}

/**
 * Serves a folder, read-only and cross-origin isolated.
 * @param {string} folder
 * @param {{host?: string, port?: number} & Offer} [options] by default a free port on loopback
 */
export async function serveFolder(folder, { host: given, port = 0, ...offer } = {}) {
  const host = given || '127.0.0.1';
  const hostInUrl = isIPv6(host) ? `[${host}]` : host;
  const server = createServer((request, response) => answer(folder, request, response, offer));
  await once(server.listen(port, host), 'listening').catch((error) => {
    const where = port ? `${hostInUrl}:${port}` : host;
    throw new UserError(`cannot listen on ${where}: ${CANNOT_LISTEN[error.code] ?? error.message}`);
  });
  const address = /** @type {import('node:net').AddressInfo} */ (server.address());
  return {
    url: `http://${hostInUrl}:${address.port}/`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
