#pragma once

#include <cstdint>
#include <vector>

namespace twintick::workloads::bits {

inline constexpr std::uint32_t word_bits = 64;

/// Bit i is bit i % 64 of word i / 64. Whatever the last word holds past `size` is ignored.
struct Bitmap {
  const std::uint64_t* words;
  std::uint32_t size;
};

/// The bits after the last whole word. Inlined, since files for several processors use it.
[[gnu::always_inline]] inline std::uint64_t odd_bits(Bitmap map) {
  const std::uint32_t count = map.size % word_bits;
  return count == 0 ? 0 : map.words[map.size / word_bits] & ((std::uint64_t{1} << count) - 1);
}

/// The words of a map with every (size / set)-th bit set, from bit 0. `set` must divide `size`.
std::vector<std::uint64_t> evenly_spaced(std::uint32_t size, std::uint32_t set);

/// The words of a map whose bits are each set with a chance of one in `one_in`, a power of two.
/// A seed gives the same map on every target.
std::vector<std::uint64_t> random_bits(std::uint32_t size, std::uint32_t one_in,
                                       std::uint64_t seed);

}  // namespace twintick::workloads::bits
