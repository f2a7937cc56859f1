import { once } from 'node:events';
import { createServer } from 'node:http';
import sirv from 'sirv';

/** Isolation gives a page threads and a fine clock. Nothing is cached, so each tab starts cold. */
const HEADERS = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
  'Cache-Control': 'no-store',
};

/**
 * Serves a folder, read-only and cross-origin isolated.
 * @param {string} folder
 * @param {{host?: string, port?: number}} [address] by default a free port on loopback
 */
export async function serveFolder(folder, { host = '127.0.0.1', port = 0 } = {}) {
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
    files(request, response);
  });
  await once(server.listen(port, host), 'listening');
  const address = /** @type {import('node:net').AddressInfo} */ (server.address());
  return {
    url: `http://${host}:${address.port}/`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
