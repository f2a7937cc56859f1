// Gives a measuring module the variables and files that a native program would see, and learns
// what it looks for in vain. Whatever it writes stays in its own memory.

/** @typedef {{folder: boolean, bytes: number}} Entry */

/**
 * The machine's own files, by absolute path. Calls block.
 * @typedef {object} HostFiles
 * @property {(path: string) => Entry | null} examine null if it is not there, or not on offer
 * @property {(path: string) => [string, Entry][]} list
 * @property {(path: string, start?: number, end?: number) => Uint8Array | null} read
 * @property {boolean} [inPieces] a large file is read as the module comes to each piece, which takes
 *   no time that counts
 */

/**
 * @typedef {object} Inputs
 * @property {Record<string, string>} [variables]
 * @property {string} [folder] the working folder, on a target that shares a machine with the driver
 * @property {string} [stdin] a file of that machine, for a program
 * @property {{cwd: string, files: {path: string, bytes: Uint8Array}[]}} [data]
 */

/** @typedef {(kind: 'files' | 'variables', name: string) => void} OnMissing "*" stands for any */

/** Unless it is read in pieces, a module holds in memory the whole of each file that it reads. */
export const MAX_FILE_BYTES = 2 ** 30;
export const PIECE_BYTES = 4 << 20;
/** Up to this size a file is held whole, since a program may read here and there in it. */
const MOST_HELD_BYTES = 64 << 20;

// Emscripten's numbers.
const ERRNO = { io: 29, noEntry: 44 };
const MODE = { folder: 0o40777, file: 0o100666 };
/** Emscripten makes these up, unless it is told that they are not set. */
const INVENTED_VARIABLES = ['USER', 'LOGNAME', 'PATH', 'PWD', 'HOME', 'LANG', '_'];
/** Its devices, and the `--data` files. */
const OWN_FOLDERS = ['/dev', '/proc/self', '/data'];

/** @param {string} folder @param {string} name */
export const inside = (folder, name) => `${folder.replace(/\/$/, '')}/${name}`;

/**
 * @param {any} fs Emscripten's file system
 * @param {any} node an empty file
 * @param {number} size
 * @param {() => Uint8Array | null} read
 */
function fillOnFirstUse(fs, node, size, read) {
  /** @param {Uint8Array | null} value */
  const set = (value) => Object.defineProperty(node, 'contents', { value, writable: true });
  const get = () => {
    const bytes = read();
    if (!bytes) throw new fs.ErrnoError(ERRNO.io);
    set(bytes);
    node.usedBytes = bytes.length;
    return bytes;
  };
  node.usedBytes = size;
  Object.defineProperty(node, 'contents', { get, set, configurable: true });
}

/**
 * Until something needs all of the file.
 * @param {any} fs
 * @param {any} node that `fillOnFirstUse` has been given
 * @param {(start: number, end: number) => Uint8Array | null} read
 */
function readInPieces(fs, node, read) {
  const own = node.stream_ops;
  /** @type {{start: number, bytes: Uint8Array}} */
  let piece = { start: 0, bytes: new Uint8Array() };
  /** @type {(stream: any, to: Int8Array, offset: number, length: number, at: number) => number} */
  const readSome = (stream, to, offset, length, at) => {
    if (!Object.getOwnPropertyDescriptor(node, 'contents')?.get)
      return own.read(stream, to, offset, length, at);
    const end = Math.min(at + length, node.usedBytes);
    for (let next = at; next < end;) {
      if (next < piece.start || next >= piece.start + piece.bytes.length) {
        const start = next - (next % PIECE_BYTES);
        const bytes = read(start, start + PIECE_BYTES);
        if (!bytes || start + bytes.length <= next) throw new fs.ErrnoError(ERRNO.io);
        piece = { start, bytes };
      }
      const part = piece.bytes.subarray(next - piece.start, end - piece.start);
      to.set(new Int8Array(part.buffer, part.byteOffset, part.length), offset + next - at);
      next += part.length;
    }
    return Math.max(end - at, 0);
  };
  node.stream_ops = { ...own, read: readSome };
}

/**
 * Makes a folder in memory show the host's entries too. The host is asked once for each name, so a
 * timed loop does not wait for it, and what the module has removed stays removed.
 * @param {any} fs
 * @param {any} folder
 * @param {string} path
 * @param {HostFiles} host
 */
function overlay(fs, folder, path, host) {
  const own = folder.node_ops;
  const known = new Set(Object.keys(folder.contents));
  let listed = false;
  for (const name of known) {
    const [node, below] = [folder.contents[name], inside(path, name)];
    if (fs.isDir(node.mode) && !OWN_FOLDERS.includes(below)) overlay(fs, node, below, host);
  }

  /** @param {string} name @param {() => Entry | null} examine */
  const adopt = (name, examine) => {
    const entry = known.has(name) ? null : examine();
    known.add(name);
    if (!entry || (entry.bytes > MAX_FILE_BYTES && !host.inPieces)) return undefined;
    const node = own.mknod(folder, name, entry.folder ? MODE.folder : MODE.file, 0);
    const hostPath = (node.hostPath = inside(path, name));
    if (entry.folder) overlay(fs, node, hostPath, host);
    else fillOnFirstUse(fs, node, entry.bytes, () => host.read(hostPath));
    if (host.inPieces && entry.bytes > MOST_HELD_BYTES)
      readInPieces(fs, node, (start, end) => host.read(hostPath, start, end));
    return node;
  };
  folder.node_ops = {
    ...own,
    lookup: (/** @type {unknown} */ _, /** @type {string} */ name) =>
      adopt(name, () => host.examine(inside(path, name))) ?? own.lookup(folder, name),
    readdir() {
      for (const [name, entry] of listed ? [] : host.list(path)) adopt(name, () => entry);
      listed = true;
      return own.readdir(folder);
    },
  };
}

/**
 * @param {any} fs
 * @param {(path: string) => void} onMissing gets it relative, if it was so to the first working folder
 */
function watchForMissing(fs, onMissing) {
  const start = `${fs.cwd()}/`;
  for (const method of ['lookupPath', 'open']) {
    const original = fs[method];
    fs[method] = (/** @type {unknown} */ path, /** @type {unknown[]} */ ...rest) => {
      try {
        return original(path, ...rest);
      } catch (error) {
        if (/** @type {any} */ (error)?.errno === ERRNO.noEntry && typeof path === 'string') {
          onMissing(path.startsWith(start) ? path.slice(start.length) : path);
        }
        throw error;
      }
    };
  }
}

/**
 * @param {any} fs
 * @param {Inputs} inputs
 * @param {HostFiles} [host]
 */
function mount(fs, { folder, data, variables }, host) {
  // Programs write their temporary files there, and a browser is not shown the real one.
  if (variables?.TMPDIR?.startsWith('/')) fs.mkdirTree(variables.TMPDIR);
  for (const path of [folder, data && `/${data.cwd}`].filter(Boolean)) {
    fs.mkdirTree(path);
    fs.chdir(path);
  }
  for (const { path, bytes } of data?.files ?? []) {
    fs.mkdirTree(path.slice(0, path.lastIndexOf('/') + 1));
    fs.writeFile(path, bytes, { canOwn: true });
  }
  if (host) overlay(fs, fs.root, '/', host);
}

/**
 * Call it before the module runs.
 * @param {any} instance
 * @param {Inputs} inputs
 * @param {HostFiles | undefined} host
 * @param {OnMissing} onMissing
 * @returns {any} the module's file system, if it could be given the files
 */
export function provideInputs(instance, inputs, host, onMissing) {
  const { FS: fs, ENV: env } = instance;
  for (const name of INVENTED_VARIABLES) env[name] = undefined;
  Object.assign(env, inputs.variables);
  // That of -sWASMFS cannot be extended.
  if (fs.lookupNode) {
    mount(fs, inputs, host);
    watchForMissing(fs, (path) => onMissing('files', path));
    return fs;
  }
  onMissing('files', '*');
  return undefined;
}
