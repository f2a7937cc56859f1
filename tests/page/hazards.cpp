// What a page has to survive.

#include <twintick/twintick.h>

#include <cstdint>
#include <cstdio>
#include <fstream>
#include <iterator>
#include <string>

namespace {

void count(twintick::State& state) {
  std::uint32_t sum = 0;
  for (auto _ : state) {
    twintick::keep(sum += 3);
  }
}

void read_data(twintick::State& state) {
  std::ifstream file("in put#1.txt");
  state.label(std::string(std::istreambuf_iterator<char>(file), {}));
  std::puts("<b>printed</b>");
  count(state);
}

void spin(twintick::State& state) {
  for (auto _ : state) {
    for (int turn = 0;;) {
      twintick::keep(turn);
    }
  }
}

}  // namespace

TWINTICK_BENCHMARK("fine/first", count);
TWINTICK_BENCHMARK("trap", [](twintick::State& /*state*/) { __builtin_trap(); });
TWINTICK_BENCHMARK("</script><!--<script><img src=x onerror=alert(1)>", count).params({1, 2});
TWINTICK_BENCHMARK("fine/data", read_data);
TWINTICK_BENCHMARK("endless", spin).listing(twintick::Listing::Sweep);
