// The working folder's files, for our own tab. web/agent/served-files.js is the other side.

import { randomBytes } from 'node:crypto';
import { filesBelow } from './host-files.js';

/**
 * Other programs on this machine can reach the port, so the path is a secret. Only the tab is told
 * it, and not through the server.
 * @param {string[]} roots
 * @returns {import('../server.js').Route}
 */
export function filesRoute(...roots) {
  const files = filesBelow(...roots);
  return {
    path: `/${randomBytes(16).toString('hex')}`,
    answer(query) {
      const [method, file] = [query.get('method'), query.get('path') ?? ''];
      if (method === 'read')
        return files.read(file, Number(query.get('start')), Number(query.get('end') ?? Infinity));
      return method === 'examine' || method === 'list' ? JSON.stringify(files[method](file)) : null;
    },
  };
}
