#include <bit>
#include <cstring>

#include "workloads/bits/tuned.h"

namespace twintick::workloads::bits {
namespace {

/// Plain C++, in loops that a compiler can vectorise for whatever the processor always has.
struct Portable {
  static constexpr std::uint32_t dense_from = 4;

  static std::uint32_t nonzero_mask(const std::uint64_t* words) {
    std::uint64_t any = 0;
    for (std::uint32_t at = 0; at < block_words; ++at) {
      any |= words[at];
    }
    if (any == 0) {
      return 0;
    }
    std::uint32_t mask = 0;
    for (std::uint32_t at = 0; at < block_words; ++at) {
      mask |= static_cast<std::uint32_t>(words[at] != 0) << at;
    }
    return mask;
  }

  static std::uint32_t lowest_bit(std::uint64_t word) {
    // The top bit spares the test for zero.
    return static_cast<std::uint32_t>(std::countr_zero(word | (std::uint64_t{1} << 63)));
  }

  /// Each byte of the result counts the bits in that byte of `word` and in those below it.
  /// std::popcount would be a library call on a processor without the instruction.
  static std::uint64_t running_counts(std::uint64_t word) {
    word -= (word >> 1) & 0x5555555555555555;
    word = (word & 0x3333333333333333) + ((word >> 2) & 0x3333333333333333);
    return ((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101;
  }

  static std::uint32_t count_bits(std::uint64_t word) {
    return static_cast<std::uint32_t>(running_counts(word) >> 56);
  }

  static std::uint32_t* decode_dense(std::uint64_t word, std::uint32_t base, std::uint32_t* out) {
    const std::uint64_t counts = running_counts(word);
    std::uint32_t* end = out;
    for (std::uint32_t shift = 0; shift < word_bits; shift += 8) {
      std::array<std::uint32_t, 8> indices = byte_positions[(word >> shift) & 0xff].at;
      for (std::uint32_t& index : indices) {
        index += base + shift;
      }
      std::memcpy(end, indices.data(), sizeof(indices));
      end = out + ((counts >> shift) & 0xff);
    }
    return end;
  }
};

}  // namespace

const Kernels portable_kernels{"portable", Tuned<Portable>::word_scan, Tuned<Portable>::decode};

}  // namespace twintick::workloads::bits
