// What a module writes to files stays in JavaScript's memory, where the cap on its heap does not reach.

/** The files are added up again each time that this share of the cap has been written. */
const RECOUNT_SHARE = 1 / 8;

/**
 * Without the host's files that have not been read, whose contents are a getter.
 * @param {any} fs Emscripten's file system
 */
function bytesHeld(fs) {
  // An open file may have lost its name.
  const nodes = new Set(fs.streams.map((/** @type {any} */ stream) => stream?.node));
  for (const first of fs.nameTable) {
    for (let node = first; node; node = node.name_next) nodes.add(node);
  }
  let bytes = 0;
  for (const node of nodes) {
    if (node && Object.getOwnPropertyDescriptor(node, 'contents')?.value) {
      bytes += node.usedBytes ?? 0;
    }
  }
  return bytes;
}

/**
 * @param {any} fs
 * @param {number} capBytes
 * @param {() => void} onFull
 */
export function capFiles(fs, capBytes, onFull) {
  const { write } = fs;
  const given = bytesHeld(fs);
  let uncounted = 0;
  fs.write = (/** @type {unknown[]} */ ...args) => {
    const written = write(...args);
    uncounted += written;
    if (uncounted > capBytes * RECOUNT_SHARE) {
      uncounted = 0;
      if (bytesHeld(fs) - given > capBytes) onFull();
    }
    return written;
  };
}
