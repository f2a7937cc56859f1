// Gives a measuring module the variables and files that a native program would see, and learns
// what it looks for in vain. Whatever it writes stays in its own memory.

/** @typedef {{folder: boolean, bytes: number}} Entry */

/**
 * The machine's own files, by absolute path. Calls block.
 * @typedef {object} HostFiles
 * @property {(path: string) => Entry | null} examine null if it is not there, or not on offer
 * @property {(path: string) => [string, Entry][]} list
 * @property {(path: string) => Uint8Array | null} read
 */

/**
 * @typedef {object} Inputs
 * @property {Record<string, string>} [variables]
 * @property {string} [folder] the working folder, on a target that shares a machine with the driver
 * @property {{cwd: string, files: {path: string, bytes: Uint8Array}[]}} [data]
 */

/** @typedef {(kind: 'files' | 'variables', name: string) => void} OnMissing "*" stands for any */

// Emscripten's numbers.
const ERRNO = { io: 29, noEntry: 44 };
const MODE = { folder: 0o40777, file: 0o100666 };
/** Emscripten makes these up, unless it is told that they are not set. */
const INVENTED_VARIABLES = ['USER', 'LOGNAME', 'PATH', 'PWD', 'HOME', 'LANG', '_'];
/** Its devices, and the `--data` files. */
const OWN_FOLDERS = ['/dev', '/proc/self', '/data'];

/** @param {string} folder @param {string} name */
const inside = (folder, name) => `${folder.replace(/\/$/, '')}/${name}`;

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
    if (!entry) return undefined;
    const node = own.mknod(folder, name, entry.folder ? MODE.folder : MODE.file, 0);
    if (entry.folder) overlay(fs, node, inside(path, name), host);
    else fillOnFirstUse(fs, node, entry.bytes, () => host.read(inside(path, name)));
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
 * @returns {any} the module's file system, if it has one
 */
export function provideInputs(instance, inputs, host, onMissing) {
  // The user's own link flags may have left either out, and with assertions on, reading it aborts.
  const [fs, env] = ['FS', 'ENV'].map(
    (key) => Object.getOwnPropertyDescriptor(instance, key)?.value,
  );
  if (env) {
    for (const name of INVENTED_VARIABLES) env[name] = undefined;
    Object.assign(env, inputs.variables);
  } else {
    onMissing('variables', '*');
  }
  if (fs?.lookupNode) {
    mount(fs, inputs, host);
    watchForMissing(fs, (path) => onMissing('files', path));
    return fs;
  }
  onMissing('files', '*');
  return undefined;
}
