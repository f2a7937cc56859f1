// A program that does what its first argument says.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static double now_ms(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static void spin(double ms) {
  for (const double end = now_ms() + ms; now_ms() < end;) {
  }
}

static void spin_at_exit(void) {
  spin(300);
}

__attribute__((constructor)) static void initialise(void) {
  if (getenv("SLOW_START") != NULL) {
    spin(300);
  }
}

static void copy(FILE* from, FILE* to) {
  static char block[1 << 16];
  for (size_t size = 0; (size = fread(block, 1, sizeof block, from)) > 0;) {
    fwrite(block, 1, size, to);
  }
}

// Fails unless it finds the files as they were before any invocation.
static int edit(const char* name) {
  FILE* file = fopen(name, "r+");
  if (file == NULL || getc(file) != 'a' || access("made/new.txt", F_OK) == 0) {
    return 1;
  }
  rewind(file);
  putc('b', file);
  fclose(file);
  fputs("new", fopen("made/new.txt", "w"));
  return 0;
}

int main(int argc, char** argv) {
  const char* act = argc > 1 ? argv[1] : "";
  if (strcmp(act, "echo") == 0) {
    for (int i = 0; i < argc; ++i) {
      puts(argv[i]);
    }
  } else if (strcmp(act, "cat") == 0) {
    copy(argc > 2 ? fopen(argv[2], "rb") : stdin, stdout);
  } else if (strcmp(act, "edit") == 0) {
    return edit(argv[2]);
  } else if (strcmp(act, "width") == 0) {
    fprintf(argc > 2 ? fopen(argv[2], "w") : stdout, "%d", (int)sizeof(long));
  } else if (strcmp(act, "clock") == 0) {
    printf("%ld %f\n", (long)time(NULL), now_ms());
  } else if (strcmp(act, "spin") == 0) {
    atexit(spin_at_exit);
    spin(30);
    return argc > 2 ? (exit(0), 1) : 0;
  } else if (strcmp(act, "allocate") == 0) {
    for (int i = 0; i < 7; ++i) {
      char* volatile block = malloc(10000000);
      memset(block, 1, 10000000);
    }
  } else if (strcmp(act, "times") == 0) {
    printf("parse: 1,500.5 us\nsum: 2 ms\nsum: 3 \xc2\xb5s\n");
  } else {
    fprintf(stderr, "first words\nlast words\n");
    if (strcmp(act, "trap") == 0) {
      __builtin_trap();
    }
    spin(strcmp(act, "hang") == 0 ? 1e9 : 0);
    return 3;
  }
  return 0;
}
