// Benchmarks whose explanation is known. It is a Google Benchmark file with a `main` of its own,
// which is the harder kind to profile: such a suite blocks between requests.

#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <numeric>
#include <random>
#include <sstream>
#include <stdexcept>
#include <vector>

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
// clang-format off
EM_JS(int, digits_of, (int number), { return JSON.stringify(number).length; });
// clang-format on
#define INLINED_NATIVELY [[gnu::noinline]]
#define INLINED_UNDER_WASM [[gnu::always_inline]] inline
#define SCALAR_NATIVELY
#define SCALAR_UNDER_WASM _Pragma("clang loop vectorize(disable) interleave(disable)")
#else
static int digits_of(int number) {
  return number < 10 ? 1 : 2;
}
#define INLINED_NATIVELY [[gnu::always_inline]] inline
#define INLINED_UNDER_WASM [[gnu::noinline]]
#define SCALAR_UNDER_WASM
#ifdef __clang__
#define SCALAR_NATIVELY [[clang::optnone]]
#else
#define SCALAR_NATIVELY [[gnu::optimize("no-tree-vectorize")]]
#endif
#endif

namespace planted {
namespace {

using benchmark::DoNotOptimize;
using benchmark::State;

volatile int steps = 2000;

/// Each step waits for the one before, so that its time is the same wherever it stands.
[[gnu::always_inline]] inline std::uint64_t step(std::uint64_t x, std::uint64_t salt) {
  return (x ^ (x >> 29U)) * 6364136223846793005U + salt;
}

#define SPIN(times)                                  \
  for (int left = times * steps; left > 0; --left) { \
    x = step(x, times);                              \
  }                                                  \
  return x

[[gnu::noinline]] std::uint64_t tenth(std::uint64_t x) {
  SPIN(1);
}

[[gnu::noinline]] std::uint64_t three_tenths(std::uint64_t x) {
  SPIN(3);
}

[[gnu::noinline]] std::uint64_t six_tenths(std::uint64_t x) {
  SPIN(6);
}

[[gnu::noinline]] std::uint64_t untimed(std::uint64_t x) {
  SPIN(9);
}

INLINED_NATIVELY std::uint64_t inlined_natively(std::uint64_t x) {
  SPIN(2);
}

INLINED_UNDER_WASM std::uint64_t inlined_under_wasm(std::uint64_t x) {
  SPIN(8);
}

void shares(State& state) {
  std::uint64_t x = 1;
  for (auto _ : state) {
    x = six_tenths(three_tenths(tenth(x)));
  }
  DoNotOptimize(x);
}
BENCHMARK(shares);

void pauses(State& state) {
  std::uint64_t x = 1;
  for (int round = 0; round < 100; ++round) {
    x = untimed(x);
  }
  for (auto _ : state) {
    state.PauseTiming();
    for (int round = 0; round < 10; ++round) {
      x = untimed(x);
    }
    state.ResumeTiming();
    for (int round = 0; round < 30; ++round) {
      x = six_tenths(x);
    }
  }
  DoNotOptimize(x);
}
BENCHMARK(pauses);

void inlining(State& state) {
  std::uint64_t x = 1;
  for (auto _ : state) {
    x = inlined_under_wasm(inlined_natively(x));
  }
  DoNotOptimize(x);
}
BENCHMARK(inlining);

void chase(State& state) {
  std::vector<std::uint32_t> next(1024);
  std::iota(next.begin(), next.end(), 0);
  std::rotate(next.begin(), next.begin() + 37, next.end());
  std::uint32_t at = 0;
  for (auto _ : state) {
    for (int left = steps; left > 0; --left) {
      at = next[at];
    }
  }
  DoNotOptimize(at);
}
BENCHMARK(chase);

void int128(State& state) {
  std::uint64_t x = 1;
  for (auto _ : state) {
    for (int left = steps; left > 0; --left) {
      const __uint128_t product = __uint128_t{x + 1} * 0x9e3779b97f4a7c15U;
      x = static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64U);
    }
  }
  DoNotOptimize(x);
}
BENCHMARK(int128);

void long_double(State& state) {
  long double sum = 0;
  for (auto _ : state) {
    for (int left = steps; left > 0; --left) {
      sum = sum * 0.999L + 1.5L;
    }
  }
  DoNotOptimize(sum);
}
BENCHMARK(long_double);

void fma(State& state) {
  double sum = 0;
  for (auto _ : state) {
    for (int left = steps; left > 0; --left) {
      sum = std::fma(sum, 0.999, left);
    }
  }
  DoNotOptimize(sum);
}
BENCHMARK(fma);

/// Natively it returns, so that the gap does not depend on whose unwinder is faster.
[[gnu::noinline]] int refuse(int count) {
#ifdef __EMSCRIPTEN__
  if (steps > 0) {
    throw std::runtime_error("refused");
  }
#endif
  return count + steps;
}

void exceptions(State& state) {
  int count = 0;
  for (auto _ : state) {
    try {
      count = refuse(count) % 7;
    } catch (const std::exception&) {
      ++count;
    }
  }
  DoNotOptimize(count);
}
BENCHMARK(exceptions);

#ifdef __EMSCRIPTEN__
/// For the causes whose natural gap is too small to rely on.
constexpr int repeats = 4;
#else
constexpr int repeats = 1;
#endif

void allocator(State& state) {
  std::array<void*, 64> blocks{};
  for (auto _ : state) {
    for (int round = 0; round < repeats; ++round) {
      for (std::size_t at = 0; at < blocks.size(); ++at) {
        blocks[at] = std::malloc(16 + 8 * at);
      }
      DoNotOptimize(blocks);
      std::for_each(blocks.begin(), blocks.end(), [](void* block) { std::free(block); });
    }
  }
}
BENCHMARK(allocator);

void javascript(State& state) {
  int count = 0;
  for (auto _ : state) {
    count = digits_of(count + steps);
  }
  DoNotOptimize(count);
}
BENCHMARK(javascript);

void memcpy(State& state) {
  std::vector<char> from(256);
  std::vector<char> to(256);
  volatile std::size_t length = 24;
  DoNotOptimize(from.data());
  DoNotOptimize(to.data());
  for (auto _ : state) {
    for (int left = repeats * steps; left > 0; --left) {
      std::memcpy(to.data() + left % 64, from.data(), length);
      benchmark::ClobberMemory();
    }
  }
}
BENCHMARK(memcpy);

void maths(State& state) {
  double sum = 0;
  for (auto _ : state) {
    for (int left = repeats * steps; left > 0; --left) {
      sum += std::pow(1.0 + left, 0.37);
    }
  }
  DoNotOptimize(sum);
}
BENCHMARK(maths);

using Bytes = std::array<std::uint8_t, 4096>;

[[gnu::noinline]] void blend(Bytes& __restrict to, const Bytes& __restrict from) {
  SCALAR_UNDER_WASM
  for (std::size_t at = 0; at < to.size(); ++at) {
    to[at] += from[at];
  }
}

#if defined(__x86_64__)
[[gnu::target("avx2")]]
#endif
[[gnu::noinline]] void
scale(std::array<float, 1024>& values) {
  for (float& value : values) {
    value = (value * 0.5F + 1) * 0.25F + 2;
  }
}

void not_vectorised(State& state) {
  std::vector<Bytes> both(2);
  for (auto _ : state) {
    blend(both[0], both[1]);
    benchmark::ClobberMemory();
  }
}
BENCHMARK(not_vectorised);

void narrower_vectors(State& state) {
#if defined(__x86_64__)
  const bool wide = __builtin_cpu_supports("avx2");
#elif defined(__EMSCRIPTEN__)
  const bool wide = true;
#else
  const bool wide = false;
#endif
  if (!wide) {
    return state.SkipWithMessage("no AVX2");
  }
  alignas(64) std::array<float, 1024> values{};
  for (auto _ : state) {
    for (int round = 0; round < repeats; ++round) {
      scale(values);
      benchmark::ClobberMemory();
    }
  }
}
BENCHMARK(narrower_vectors);

using Samples = std::array<std::int32_t, 1024>;

SCALAR_NATIVELY [[gnu::noinline]] void convert(std::array<float, 1024>& to, const Samples& from) {
  for (std::size_t at = 0; at < 1024; ++at) {
    to[at] = static_cast<float>(from[at]) * 0.25F;
  }
}

void scalar_natively(State& state) {
  std::mt19937 random;
  Samples from{};
  std::ranges::generate(from, [&] { return static_cast<std::int32_t>(random() % 1000); });
  std::array<float, 1024> to{};
  for (auto _ : state) {
    convert(to, from);
    DoNotOptimize(to);
  }
}
BENCHMARK(scalar_natively);

[[maybe_unused]] [[gnu::always_inline]] inline std::uint64_t fast_path(std::uint64_t x) {
  SPIN(1);
}

[[maybe_unused]] [[gnu::always_inline]] inline std::uint64_t portable_path(std::uint64_t x) {
  SPIN(5);
}

void different_code(State& state) {
  std::uint64_t x = 1;
  for (auto _ : state) {
    x = repeats == 1 ? fast_path(x) : portable_path(x);
  }
  DoNotOptimize(x);
}
BENCHMARK(different_code);

void different_lines(State& state) {
  std::uint64_t x = 1;
  for (auto _ : state) {
    for (int left = steps; left > 0; --left) {
#ifdef __EMSCRIPTEN__
      x = ((((x ^ (x >> 7U)) * 69069 ^ x) * 69069 ^ x) * 69069 ^ x) * 69069;
#else
      x = (x ^ (x >> 29U)) * 6364136223846793005U;
#endif
    }
  }
  DoNotOptimize(x);
}
BENCHMARK(different_lines);

void library_script(State& state) {
  std::tm time{};
  for (auto _ : state) {
    DoNotOptimize(strptime("2024-02-29", "%Y-%m-%d", &time));
  }
}
BENCHMARK(library_script);

void standard_library(State& state) {
  std::ostringstream stream;
  for (auto _ : state) {
    for (int round = 0; round < repeats; ++round) {
      stream.seekp(0);
      stream << "a text" << 'c' << std::boolalpha << true;
    }
  }
}
BENCHMARK(standard_library);

}  // namespace
}  // namespace planted

BENCHMARK_MAIN();
