// Four kinds of work, each a loop of a known number of steps. slowdown.txt holds the percentage of
// steps to add, so a copy of the bundle with another number in it is slower by just that much.

#include <twintick/twintick.h>

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

namespace {

constexpr std::uint32_t base_steps = 1000;

std::uint32_t steps(twintick::State& state) {
  static const double percent = [] {
    double value = -1;
    std::ifstream("slowdown.txt") >> value;
    return value;
  }();
  if (percent < 0) {
    state.fail("slowdown.txt holds no percentage");
  }
  return base_steps + static_cast<std::uint32_t>(percent * base_steps / 100);
}

std::uint32_t next(std::uint32_t value) {
  return (value ^ (value >> 15U)) * 0x2c1b3c6dU + 1;
}

/// `step` takes its index and the value of the step before.
template <typename Step>
void repeat(twintick::State& state, Step step) {
  const std::uint32_t count = steps(state);
  std::uint32_t value = 1;
  for (auto _ : state) {
    for (std::uint32_t index = 0; index < count; ++index) {
      value = step(index, value);
    }
    twintick::hide(value);
  }
}

void hash(twintick::State& state) {
  repeat(state, [](std::uint32_t /*index*/, std::uint32_t value) { return next(value); });
}

void scan(twintick::State& state) {
  static const std::vector<std::uint32_t> words(std::size_t{64} * 1024, 3);
  repeat(state, [](std::uint32_t index, std::uint32_t value) {
    const auto line = words.begin() + static_cast<std::ptrdiff_t>(index % 4096 * 16);
    return std::accumulate(line, line + 16, value);
  });
}

void search(twintick::State& state) {
  static const std::vector<std::uint32_t> sorted = [] {
    std::vector<std::uint32_t> values(4096);
    std::iota(values.begin(), values.end(), 0);
    return values;
  }();
  repeat(state, [](std::uint32_t /*index*/, std::uint32_t value) {
    return next(value + *std::lower_bound(sorted.begin(), sorted.end(), value >> 20U));
  });
}

void allocate(twintick::State& state) {
  repeat(state, [](std::uint32_t index, std::uint32_t value) {
    const std::string text(40 + index % 8, 'x');
    twintick::keep(text.data());
    return value;
  });
}

/// Only its working set grows by the percentage: from 16 KiB, which fits the first-level cache.
void chase(twintick::State& state) {
  struct alignas(64) Node {
    std::uint32_t next = 0;
  };
  static const std::vector<Node> cycle = [&state] {
    std::vector<Node> nodes(256 * steps(state) / base_steps);
    for (std::uint32_t index = 1, random = 1; index < nodes.size(); ++index) {
      random = next(random);
      nodes[index].next = std::exchange(nodes[random % index].next, index);
    }
    return nodes;
  }();
  std::uint32_t at = 0;
  for (auto _ : state) {
    at = cycle[at].next;
  }
  twintick::keep(at);
}

}  // namespace

TWINTICK_BENCHMARK("hash", hash);
TWINTICK_BENCHMARK("scan", scan);
TWINTICK_BENCHMARK("search", search);
TWINTICK_BENCHMARK("allocate", allocate);
TWINTICK_BENCHMARK("chase", chase).listing(twintick::Listing::Sweep);
