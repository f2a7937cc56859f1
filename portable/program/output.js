// What a program writes. It passes through in pieces, however much of it there is.

import crc32 from 'crc-32';

/** Of each stream, for `--times`. */
export const MAX_KEPT_MIB = 16;
/** Of standard error, for an error row. */
export const TAIL_BYTES = 300;

export class Digest {
  bytes = 0;
  #crc = 0;

  /** @param {Iterable<Uint8Array>} pieces */
  static of(pieces) {
    const digest = new Digest();
    for (const piece of pieces) digest.add(piece);
    return digest;
  }

  /** @param {Uint8Array} piece */
  add(piece) {
    this.#crc = crc32.buf(piece, this.#crc);
    this.bytes += piece.length;
  }

  /** 16 hex digits. */
  toJSON() {
    return [this.bytes, this.#crc]
      .map((part) => (part >>> 0).toString(16).padStart(8, '0'))
      .join('');
  }

  toString() {
    return this.toJSON();
  }
}

/** One of its two standard streams. */
export class Output extends Digest {
  #keeps;
  #decoder = new TextDecoder();
  #last = new Uint8Array();
  /** All of it, if that is wanted and there is not too much. */
  text = '';

  /** @param {boolean} keeps its text */
  constructor(keeps) {
    super();
    this.#keeps = keeps;
  }

  get isTooLong() {
    return this.bytes > MAX_KEPT_MIB * 2 ** 20;
  }

  /** Its last lines. */
  get tail() {
    const text = new TextDecoder().decode(this.#last);
    return this.bytes > TAIL_BYTES ? text.replace(/^.*\n(?=[^]*\S)/, '') : text;
  }

  /** @param {Uint8Array} piece */
  add(piece) {
    super.add(piece);
    this.#last = Uint8Array.of(...this.#last, ...piece.subarray(-TAIL_BYTES)).subarray(-TAIL_BYTES);
    if (this.#keeps && !this.isTooLong) this.text += this.#decoder.decode(piece, { stream: true });
  }
}
