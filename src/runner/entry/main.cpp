#include "twintick/twintick.h"

// Alone in its object file, so that the linker takes it only for a suite with no `main`.
int main(int argc, char** argv) {
  return twintick::run(argc, argv);
}
