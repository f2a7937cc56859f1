// Reads what shell/page/document.js has put into a document.

/** @import {Contents} from '../../portable/page.js' */

/** @param {Document} page @returns {Contents} */
export function contentsOf(page) {
  return JSON.parse(page.getElementById('contents')?.textContent ?? '{"files": []}');
}

/** @param {string} base64 */
function decode(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/**
 * @param {Document} page
 * @param {number} index a position in its `Contents.files`
 * @param {number} [maxBytes] unpacking stops once it has more
 */
export async function unpack(page, index, maxBytes = Infinity) {
  const pieces = page.querySelectorAll(`script[data-file="${index}"]`);
  const packed = new ReadableStream({
    start(controller) {
      for (const piece of pieces) controller.enqueue(decode(piece.textContent ?? ''));
      controller.close();
    },
  });
  const reader = packed.pipeThrough(new DecompressionStream('gzip')).getReader();
  const chunks = [];
  let size = 0;
  while (size <= maxBytes) {
    const { done, value } = await reader.read();
    if (done) break;
    chunks.push(value);
    size += value.length;
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}
