// The driver's files, seen from a Worker. shell/inputs/serve-files.js is the other side.

/**
 * @param {string} url
 * @returns {import('../../portable/inputs.js').HostFiles}
 */
export function servedFiles(url) {
  /** A module cannot wait for a promise. @param {string} method @param {string} path */
  const ask = (method, path, range = {}) => {
    const request = new XMLHttpRequest();
    request.open('GET', `${url}?${new URLSearchParams({ method, path, ...range })}`, false);
    request.responseType = method === 'read' ? 'arraybuffer' : 'json';
    request.send();
    return request.status === 200 ? request.response : null;
  };
  return {
    examine: (path) => ask('examine', path),
    list: (path) => ask('list', path) ?? [],
    read(path, start = 0, end = Infinity) {
      const buffer = ask('read', path, { start, end });
      return buffer && new Uint8Array(buffer);
    },
  };
}
