#include <stdio.h>
#include <string.h>

#include "lzw.h"

int main(int argc, char** argv) {
  const int unpacks = argc == 4 && strcmp(argv[1], "-d") == 0;
  if (argc != 3 + unpacks) {
    fputs("usage: squeeze [-d] IN OUT\n", stderr);
    return 2;
  }
  FILE* in = fopen(argv[argc - 2], "rb");
  FILE* out = in == NULL ? NULL : fopen(argv[argc - 1], "wb");
  if (out == NULL) {
    perror(argv[in == NULL ? argc - 2 : argc - 1]);
    return 1;
  }
  const long count = unpacks ? lzw_unpack(in, out) : lzw_pack(in, out);
  fclose(in);
  if (fclose(out) != 0 || count < 0) {
    fputs("squeeze: the input is damaged, or the disk is full\n", stderr);
    return 1;
  }
  printf("%ld %s\n", count, unpacks ? "bytes" : "codes");
  return 0;
}
