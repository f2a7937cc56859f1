import { createReadStream, statSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { constants, createBrotliCompress, createGzip } from 'node:zlib';

const CHUNK_BYTES = 1 << 20;

/**
 * @param {string} file
 * @param {import('node:stream').Transform} compressor
 */
async function bytesAfter(file, compressor) {
  let bytes = 0;
  await pipeline(
    createReadStream(file, { highWaterMark: CHUNK_BYTES }),
    compressor,
    async (chunks) => {
      for await (const chunk of chunks) bytes += chunk.length;
    },
  );
  return bytes;
}

/**
 * @param {string} file
 * @param {number} quality of brotli
 */
export async function sizesOf(file, quality) {
  const bytes = statSync(file).size;
  const params = { [constants.BROTLI_PARAM_QUALITY]: quality };
  const [gzip_bytes, brotli_bytes] = await Promise.all([
    bytesAfter(file, createGzip({ level: 9, chunkSize: CHUNK_BYTES })),
    bytesAfter(file, createBrotliCompress({ params, chunkSize: CHUNK_BYTES })),
  ]);
  return { bytes, gzip_bytes, brotli_bytes };
}
