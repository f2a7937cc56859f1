#include "lzw.h"

#include <stdint.h>

enum { CODES = 65536 };

/* A code stands for the text of its prefix, and then one byte. */
static uint16_t prefix[CODES];
static uint8_t last_byte[CODES];
/* The codes that extend one code are a list. */
static uint16_t first_child[CODES];
static uint16_t sibling[CODES];

long lzw_pack(FILE* in, FILE* out) {
  long written = 0;
  int unused = 256;
  for (int code = getc(in); code != EOF;) {
    const int byte = getc(in);
    int child = first_child[code];
    while (child != 0 && last_byte[child] != byte) {
      child = sibling[child];
    }
    if (child != 0) {
      code = child;
      continue;
    }
    putc(code >> 8, out);
    putc(code & 255, out);
    ++written;
    if (unused < CODES && byte != EOF) {
      last_byte[unused] = (uint8_t)byte;
      sibling[unused] = first_child[code];
      first_child[code] = (uint16_t)unused++;
    }
    code = byte;
  }
  return written;
}

long lzw_unpack(FILE* in, FILE* out) {
  static uint8_t text[CODES];
  long written = 0;
  int unused = 256;
  for (int high = getc(in), previous = -1; high != EOF; high = getc(in)) {
    const int low = getc(in);
    const int code = high << 8 | (low & 255);
    const int adds = previous >= 0 && unused < CODES;
    if (low == EOF || code >= unused + adds) {
      return -1;
    }
    int first = code == unused ? previous : code;
    while (first > 255) {
      first = prefix[first];
    }
    if (adds) {
      prefix[unused] = (uint16_t)previous;
      last_byte[unused++] = (uint8_t)first;
    }
    int start = CODES;
    for (int part = code; part > 255; part = prefix[part]) {
      text[--start] = last_byte[part];
    }
    text[--start] = (uint8_t)first;
    written += (long)fwrite(text + start, 1, (size_t)(CODES - start), out);
    previous = code;
  }
  return written;
}
