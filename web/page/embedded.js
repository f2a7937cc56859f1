// What shell/page/document.js has put into this file.

/**
 * @typedef {object} Contents
 * @property {import('../../shell/agent/manifest.js').Manifest} [manifest] absent from a report
 * @property {import('../../shell/core/types.js').ReportOptions} [report] how to show results.json
 * @property {string[]} files in the order of their elements
 */

/** @type {Contents} */
export const contents = JSON.parse(document.getElementById('contents')?.textContent ?? '');

/** @type {Map<string, Element[]>} */
const piecesOf = new Map(contents.files.map((file) => [file, []]));
for (const piece of document.querySelectorAll('script[data-file]')) {
  piecesOf.get(contents.files[Number(piece.getAttribute('data-file'))])?.push(piece);
}

/** @param {string} base64 */
function decode(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}

/** @param {string} file a path in the bundle */
export async function readBytes(file) {
  const pieces = piecesOf.get(file);
  if (!pieces) throw new Error(`${file} is missing from this page`);
  const packed = new ReadableStream({
    start(controller) {
      for (const piece of pieces) controller.enqueue(decode(piece.textContent ?? ''));
      controller.close();
    },
  });
  const unpacked = packed.pipeThrough(new DecompressionStream('gzip'));
  return new Uint8Array(await new Response(unpacked).arrayBuffer());
}

/** @param {string} file a path in the bundle */
export async function readText(file) {
  return new TextDecoder().decode(await readBytes(file));
}
