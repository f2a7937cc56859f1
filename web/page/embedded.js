// The files inside this page.

import { contentsOf, unpack } from './packed-files.js';

export const contents = contentsOf(document);

/** @param {string} file a path in the bundle */
export async function readBytes(file) {
  const index = contents.files.indexOf(file);
  if (index < 0) throw new Error(`${file} is missing from this page`);
  return unpack(document, index);
}

/** @param {string} file a path in the bundle */
export async function readText(file) {
  return new TextDecoder().decode(await readBytes(file));
}
