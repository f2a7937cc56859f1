// The files of a program's module: those that it starts with, its standard streams, and those that
// it has written.

import { inside, PIECE_BYTES } from '../inputs.js';
import { BUNDLED_STDIN } from './index.js';
import { Digest } from './output.js';

/** @import {Entry, HostFiles, Inputs} from '../inputs.js' */
/** @import {Output} from './output.js' */

const GATHERED_BYTES = 1 << 20;

/**
 * Shows a bundle's data among the host's files, so that each instance finds it as it was.
 * @param {Inputs} inputs
 * @param {HostFiles} [host]
 * @returns {{folder: string, stdin?: string, files: HostFiles}}
 */
export function withData({ data, folder = '/', stdin }, host) {
  const cwd = data ? `/twintick/${data.cwd}` : folder;
  /** @type {Map<string, Uint8Array | null>} a folder has no bytes */
  const own = new Map();
  for (const { path, bytes } of data?.files ?? []) {
    /** @type {string[]} */
    const parts = [];
    for (const part of (path.startsWith('/') ? path : `${cwd}/${path}`).split('/')) {
      own.set(`/${parts.join('/')}`, null);
      if (part === '..') parts.pop();
      else if (part && part !== '.') parts.push(part);
    }
    own.set(`/${parts.join('/')}`, bytes);
  }
  /** @type {(bytes?: Uint8Array | null) => Entry} */
  const entryOf = (bytes) => ({ folder: !bytes, bytes: bytes?.length ?? 0 });
  /** @type {HostFiles} */
  const files = {
    examine: (path) => (own.has(path) ? entryOf(own.get(path)) : (host?.examine(path) ?? null)),
    list(path) {
      const start = inside(path, '');
      const below = [...own].filter(([each]) => each !== start && each.startsWith(start));
      /** @type {[string, Entry][]} */
      const entries = below.map(([each, bytes]) => [each.slice(start.length), entryOf(bytes)]);
      return [...entries.filter(([name]) => !name.includes('/')), ...(host?.list(path) ?? [])];
    },
    read(path, start, end) {
      const bytes = own.get(path);
      return bytes
        ? new Uint8Array(bytes.subarray(start, end))
        : (host?.read(path, start, end) ?? null);
    },
  };
  return { folder: cwd, stdin: own.has(BUNDLED_STDIN) ? BUNDLED_STDIN : stdin, files };
}

/** Takes a module's writes to a standard stream at the price of a copy, as a file would. */
export class Sink {
  #gathered = new Uint8Array(GATHERED_BYTES);
  #length = 0;
  #untimed;

  /**
   * @param {Output} output
   * @param {(work: () => void) => void} untimed
   */
  constructor(output, untimed) {
    this.output = output;
    this.#untimed = untimed;
  }

  /** @param {Uint8Array} bytes */
  write(bytes) {
    for (let rest = bytes; rest.length > 0;) {
      const part = rest.subarray(0, GATHERED_BYTES - this.#length);
      this.#gathered.set(part, this.#length);
      this.#length += part.length;
      rest = rest.subarray(part.length);
      if (this.#length === GATHERED_BYTES) this.flush();
    }
  }

  flush() {
    this.#untimed(() => this.output.add(this.#gathered.subarray(0, this.#length)));
    this.#length = 0;
  }
}

/**
 * Emscripten's own streams are terminals, which pass on one byte at a time.
 * @param {any} fs
 * @param {string | undefined} stdin
 * @param {((bytes: Uint8Array) => void)[]} writers of standard output and standard error
 */
export function openStandardStreams(fs, stdin, writers) {
  writers.forEach((writer, index) => {
    /** @type {(stream: unknown, from: Int8Array, offset: number, length: number) => number} */
    const write = (_, { buffer, byteOffset }, offset, length) => {
      writer(new Uint8Array(buffer, byteOffset + offset, length));
      return length;
    };
    fs.registerDevice(fs.stat(['/dev/tty', '/dev/tty1'][index]).rdev, { write });
  });
  fs.init();
  fs.close(fs.getStream(0));
  fs.unlink('/dev/stdin');
  fs.symlink(stdin ?? '/dev/null', '/dev/stdin');
  fs.open('/dev/stdin', 'r');
}

/**
 * @param {HostFiles} files
 * @param {string} path
 * @param {number} bytes
 */
function* piecesOf(files, path, bytes) {
  for (let start = 0; start < bytes; start += PIECE_BYTES)
    yield files.read(path, start, start + PIECE_BYTES) ?? new Uint8Array();
}

/**
 * @param {any} folder a node of Emscripten's file system
 * @param {string} path its own
 * @param {HostFiles} files those that the module has started with
 * @returns {[name: string, digest: Digest][]} the files below it that are not as they were
 */
export function writtenBelow(folder, path, files) {
  return Object.entries(folder.contents).flatMap(
    /** @returns {[string, Digest][]} */ ([name, node]) => {
      const own = inside(path, name);
      if (node.node_ops.lookup)
        return writtenBelow(node, own, files).map(([below, digest]) => [
          `${name}/${below}`,
          digest,
        ]);
      const isInMemory = 'value' in (Object.getOwnPropertyDescriptor(node, 'contents') ?? {});
      if (node.usedBytes === undefined || (!isInMemory && node.hostPath === own)) return [];
      const bytes = node.contents ?? new Uint8Array();
      const digest = Digest.of([new Uint8Array(bytes.buffer, bytes.byteOffset, node.usedBytes)]);
      const isAsItWas =
        files.examine(own)?.bytes === digest.bytes &&
        String(Digest.of(piecesOf(files, own, digest.bytes))) === String(digest);
      return isAsItWas ? [] : [[name, digest]];
    },
  );
}
