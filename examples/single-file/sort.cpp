#include <twintick/twintick.h>

#include <algorithm>
#include <cstdint>
#include <random>
#include <vector>

static void sort_integers(twintick::State& state) {
  std::vector<std::uint32_t> input(state.param());
  std::generate(input.begin(), input.end(), std::mt19937(1));

  std::vector<std::uint32_t> sorted;
  for (auto _ : state) {
    sorted = input;
    std::sort(sorted.begin(), sorted.end());
    twintick::keep(sorted);
  }
  state.items_per_iteration(static_cast<double>(input.size()));
  state.checksum(sorted[sorted.size() / 2]);
}
TWINTICK_BENCHMARK("sort", sort_integers).params({1000, 100000});
