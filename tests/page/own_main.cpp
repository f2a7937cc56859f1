#include <twintick/twintick.h>

int main(int argc, char** argv) {
  int local = 7;
  for (const char* name : {"own/one", "own/two"}) {
    twintick::add(name, [&local](twintick::State& state) {
      for (auto _ : state) {
        twintick::keep(local);
      }
      state.checksum(local);
    });
  }
  return twintick::run(argc, argv);
}
