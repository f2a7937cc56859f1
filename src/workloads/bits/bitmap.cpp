#include "workloads/bits/bitmap.h"

#include <cstddef>

namespace twintick::workloads::bits {
namespace {

std::size_t words_for(std::uint32_t size) {
  return size / word_bits + (size % word_bits != 0 ? 1 : 0);
}

/// SplitMix64. The standard engines take several times as long to fill megabytes.
std::uint64_t next_random(std::uint64_t& state) {
  state += 0x9e3779b97f4a7c15;
  std::uint64_t mixed = (state ^ (state >> 30)) * 0xbf58476d1ce4e5b9;
  mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
  return mixed ^ (mixed >> 31);
}

}  // namespace

std::vector<std::uint64_t> evenly_spaced(std::uint32_t size, std::uint32_t set) {
  std::vector<std::uint64_t> words(words_for(size));
  for (std::uint32_t index = 0; index < size; index += size / set) {
    words[index / word_bits] |= std::uint64_t{1} << (index % word_bits);
  }
  return words;
}

std::vector<std::uint64_t> random_bits(std::uint32_t size, std::uint32_t one_in,
                                       std::uint64_t seed) {
  std::vector<std::uint64_t> words(words_for(size), ~std::uint64_t{0});
  for (std::uint32_t odds = one_in; odds > 1; odds /= 2) {
    for (std::uint64_t& word : words) {
      word &= next_random(seed);
    }
  }
  return words;
}

}  // namespace twintick::workloads::bits
