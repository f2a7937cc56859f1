#include <twintick/twintick.h>

#include <cstdio>
#include <random>

namespace {

// Baseline compilers keep these in memory, and optimising ones fold them.
void mix(twintick::State& state) {
  static const auto process = static_cast<double>(std::random_device()());
  unsigned a = 1;
  unsigned b = 2;
  for (auto _ : state) {
    a = a * 5 + (b >> 3U);
    b = (b ^ a) + (a << 2U);
  }
  twintick::keep(a + b);
  state.counter("process", process);
}

void chatter(twintick::State& state) {
  std::puts("{\"crash\": \"chatter\"} \x1b[31m");
  mix(state);
}

}  // namespace

TWINTICK_BENCHMARK("mix", mix);
TWINTICK_BENCHMARK("chatter", chatter);
