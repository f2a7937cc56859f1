// The page as one file. web/page/packed-files.js reads what is put in here.

import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { pageSources } from './scripts.js';

/** A large file goes into several elements, to stay far below any engine's longest string. */
const PIECE_BYTES = 3 << 20;

const CONTENTS_TAG = '<script type="application/json" id="contents">';

const ICON =
  "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 32 32'>" +
  "<rect width='32' height='32' rx='8' fill='#2f55d4'/>" +
  "<path d='M12 8v12M20 12v12' stroke='#fff' stroke-width='4' stroke-linecap='round'/></svg>";

/** Whether `pageDocument` has written this. @param {Buffer} bytes */
export const isPage = (bytes) => bytes.includes(CONTENTS_TAG);

/**
 * In base64 no content can end its element.
 * @param {string | Uint8Array} content
 * @param {number} index
 */
async function embed(content, index) {
  const packed = await promisify(gzip)(content, { level: content.length > PIECE_BYTES ? 1 : 6 });
  const elements = [];
  for (let at = 0; at < packed.length; at += PIECE_BYTES) {
    const text = packed.toString('base64', at, at + PIECE_BYTES);
    elements.push(`<script type="text/plain" data-file="${index}">${text}</script>\n`);
  }
  return elements;
}

/**
 * @param {string} title free of markup
 * @param {Omit<import('../../portable/page.js').Contents, 'files'>} contents
 * @param {Map<string, string | Uint8Array>} files by their paths in the bundle
 * @param {{script: string, style: string}} [kind] its entries below web/; by default the page that measures and
 *   shows results
 * @returns {Promise<string[]>} the document, in pieces
 */
export async function pageDocument(title, contents, files, kind) {
  const [[script, guard, style], ...embedded] = await Promise.all([
    pageSources(
      kind?.script ?? 'page/main.js',
      'page/cut-short.js',
      kind?.style ?? 'style/page.css',
    ),
    ...[...files.values()].map(embed),
  ]);
  const index = JSON.stringify({ ...contents, files: [...files.keys()] }).replaceAll(
    '<',
    '\\u003c',
  );
  const head = `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<script>${guard}</script>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(ICON)}">
<style>${style}</style>
</head>
<body data-state="idle">
<noscript>This page needs JavaScript and WebAssembly.</noscript>
<p id="loading" class="unbuilt">Loading…</p>
<div id="page"></div>
${CONTENTS_TAG}${index}</script>
`;
  return [head, ...embedded.flat(), `<script>${script}</script>\n</body>\n</html>\n`];
}
