#pragma once

#include <stdio.h>

/* Writes the LZW codes of `in` to `out`, two bytes each, and returns how many there were. */
long lzw_pack(FILE* in, FILE* out);

/* Undoes that. Returns the number of bytes, or -1 if `in` holds no such codes. */
long lzw_unpack(FILE* in, FILE* out);
