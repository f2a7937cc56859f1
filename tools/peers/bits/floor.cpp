// Stores as many indices as `bits/decode_simd` finds, and reads no map.

#include <cstring>
#include <memory>

#include "twintick/twintick.h"
#include "workloads/bits/time_decode.h"

namespace twintick::workloads::bits {
namespace {

/// As wide as the widest registers that this is compiled for.
#if defined(__AVX512F__)
constexpr std::size_t vector_bytes = 64;
#elif defined(__AVX2__)
constexpr std::size_t vector_bytes = 32;
#else
constexpr std::size_t vector_bytes = 16;
#endif

using Vector [[gnu::vector_size(vector_bytes)]] = std::uint32_t;
constexpr std::uint32_t lanes = vector_bytes / sizeof(std::uint32_t);

void store_vectors(Vector* out, std::size_t count) {
  Vector indices{};
  for (std::uint32_t lane = 0; lane < lanes; ++lane) {
    indices[lane] = lane;
  }
#pragma GCC unroll 4
  for (std::size_t at = 0; at < count; ++at) {
    out[at] = indices;
    indices += lanes;
  }
}

void store_bytes(Vector* out, std::size_t count) {
  std::memset(out, 1, count * sizeof(Vector));
}

template <auto Store>
void time_store(State& state) {
  struct alignas(64) Output {
    Vector vectors[map_bits / lanes];
  };
  const auto output = std::make_unique<Output>();
  const auto count = static_cast<std::size_t>(map_bits / state.param() / lanes);
  for (auto _ : state) {
    Store(output->vectors, count);
    keep(output.get());
  }
}

TWINTICK_BENCHMARK("floor/vectors", time_store<store_vectors>).params({1, 2});
TWINTICK_BENCHMARK("floor/memset", time_store<store_bytes>).params({1, 2});

}  // namespace
}  // namespace twintick::workloads::bits
