// One file for both libraries: the shapes that benchmarks commonly have. Sizes are in KiB unless
// they count entries. No cost here depends on the count of iterations.

#include <benchmark/benchmark.h>

#include <numeric>
#include <unordered_map>

namespace {

constexpr std::size_t kib = 1024;

std::size_t size_of(const benchmark::State& state) {
  return static_cast<std::size_t>(state.range(0));
}

/// The same sequence with every standard library, unlike the distributions of <random>.
class Random {
 public:
  std::uint32_t operator()() {
    state_ = state_ * 6364136223846793005U + 1442695040888963407U;
    return static_cast<std::uint32_t>(state_ >> 32U);
  }
  std::uint32_t below(std::size_t limit) {
    return static_cast<std::uint32_t>((std::uint64_t{(*this)()} * limit) >> 32U);
  }

 private:
  std::uint64_t state_ = 1;
};

void range_for(benchmark::State& state) {
  for (auto _ : state) {
    benchmark::ClobberMemory();
  }
}
BENCHMARK(range_for);

void keep_running(benchmark::State& state) {
  while (state.KeepRunning()) {
    benchmark::ClobberMemory();
  }
}
BENCHMARK(keep_running);

struct alignas(64) Node {
  const Node* next = nullptr;
};

/// Sattolo's shuffle gives one cycle through all nodes.
std::vector<Node> random_cycle(std::size_t count) {
  std::vector<Node> nodes(count);
  for (Node& node : nodes) {
    node.next = &node;
  }
  Random random;
  for (std::size_t index = count - 1; index > 0; --index) {
    std::swap(nodes[index].next, nodes[random.below(index)].next);
  }
  return nodes;
}

void static_chase(benchmark::State& state) {
  static std::map<std::size_t, std::vector<Node>> cycles;
  std::vector<Node>& nodes = cycles[size_of(state)];
  if (nodes.empty()) {
    nodes = random_cycle(size_of(state) * kib / sizeof(Node));
  }
  const Node* node = nodes.data();
  for (auto _ : state) {
    node = node->next;
  }
  benchmark::DoNotOptimize(node);
}
BENCHMARK(static_chase)->Arg(16)->Arg(256)->Arg(768)->Arg(2048)->Arg(8192);

// Each look-up depends on the one before it.
void seeded_lookup(benchmark::State& state) {
  const std::vector<std::uint32_t> table(size_of(state) * kib / sizeof(std::uint32_t), 1);
  Random random;
  std::uint32_t found = 0;
  benchmark::DoNotOptimize(table.data());
  for (auto _ : state) {
    found = table[random.below(table.size()) ^ found];
  }
  benchmark::DoNotOptimize(found);
}
BENCHMARK(seeded_lookup)->Arg(512)->Arg(16 * kib)->Arg(128 * kib);

template <typename Map>
void filled_map(benchmark::State& state) {
  const std::size_t size = size_of(state);
  Map map;
  for (std::uint32_t key = 0; key < size; ++key) {
    map[key * 2654435761U] = key;
  }
  Random random;
  for (auto _ : state) {
    benchmark::DoNotOptimize(map.find(random.below(size) * 2654435761U)->second);
  }
}
BENCHMARK(filled_map<std::map<std::uint32_t, std::uint32_t>>)->Name("map")->Arg(1000)->Arg(200'000);
BENCHMARK(filled_map<std::unordered_map<std::uint32_t, std::uint32_t>>)
    ->Name("unordered_map")
    ->Arg(10'000);

void sorted_vector(benchmark::State& state) {
  std::vector<std::uint32_t> keys(size_of(state));
  std::iota(keys.begin(), keys.end(), 0);
  Random random;
  for (auto _ : state) {
    benchmark::DoNotOptimize(
        *std::lower_bound(keys.begin(), keys.end(), random.below(keys.size())));
  }
}
BENCHMARK(sorted_vector)->Arg(200'000);

void streaming_sum(benchmark::State& state) {
  std::vector<std::uint32_t> values(size_of(state) * kib / sizeof(std::uint32_t), 3);
  for (auto _ : state) {
    benchmark::DoNotOptimize(values);
    benchmark::DoNotOptimize(std::accumulate(values.begin(), values.end(), 0U));
  }
}
BENCHMARK(streaming_sum)->Arg(32)->Arg(kib)->Arg(8 * kib)->Arg(64 * kib);

// A predictor learns the shorter array, and forgets it during the turns of others.
void branches(benchmark::State& state) {
  std::vector<std::uint32_t> values(size_of(state));
  std::generate(values.begin(), values.end(), Random());
  for (auto _ : state) {
    std::uint32_t odd = 0;
    for (const std::uint32_t value : values) {
      if ((value & 1U) != 0) {
        benchmark::DoNotOptimize(++odd);
      }
    }
  }
}
BENCHMARK(branches)->Arg(2048)->Arg(65'536);

void allocation(benchmark::State& state) {
  const std::string original(64, 'x');
  for (auto _ : state) {
    std::string copy = original;
    benchmark::DoNotOptimize(copy);
  }
}
BENCHMARK(allocation);

void paused_sort(benchmark::State& state) {
  std::vector<std::uint32_t> values(size_of(state));
  Random random;
  for (auto _ : state) {
    state.PauseTiming();
    std::generate(values.begin(), values.end(), std::ref(random));
    state.ResumeTiming();
    std::sort(values.begin(), values.end());
    benchmark::DoNotOptimize(values);
  }
}
BENCHMARK(paused_sort)->Arg(4096);

}  // namespace

BENCHMARK_MAIN();
