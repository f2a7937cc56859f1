import { benchmark } from 'twintick';
import createCodec from './dist/codec.mjs';

const codec = await benchmark.startup('codec', () => createCodec());
const input = Uint8Array.from({ length: 4096 }, (_, at) => at * 7);
const pairs = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'));

/** @param {Uint8Array} bytes */
function encodeInJavaScript(bytes) {
  return Array.from(bytes, (byte) => pairs[byte]).join('');
}

const options = { bytes: input.length, checksum: true };
benchmark('encode/wasm', () => codec.encode(input), options);
benchmark('encode/js', () => encodeInJavaScript(input), options);
