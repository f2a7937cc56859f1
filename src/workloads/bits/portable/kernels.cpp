#include <bit>
#include <cstring>

#include "workloads/bits/table_decoder.h"

namespace twintick::workloads::bits {
namespace {

/// Plain C++, in loops that a compiler can vectorise for whatever the processor always has.
struct Portable {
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

  /// std::popcount would be a library call on a processor without the instruction.
  static std::uint32_t count_bits(std::uint64_t word) {
    word -= (word >> 1) & 0x5555555555555555;
    word = (word & 0x3333333333333333) + ((word >> 2) & 0x3333333333333333);
    word = (word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f;
    return static_cast<std::uint32_t>((word * 0x0101010101010101) >> 56);
  }

  static std::size_t count_in_byte(std::size_t byte) { return byte_counts[byte]; }

  static std::uint32_t* decode_dense(const std::uint64_t* words, std::uint32_t count,
                                     std::uint32_t base, std::uint32_t* out) {
    for (const std::uint64_t* word = words; word != words + count; ++word) {
      for (std::size_t at = 0; at < sizeof(*word); ++at) {
        const std::size_t byte = byte_of(*word, at);
        std::array<std::uint32_t, 8> indices = byte_positions<std::uint32_t>[byte].at;
        for (std::uint32_t& index : indices) {
          index += base;
        }
        std::memcpy(out, indices.data(), sizeof(indices));
        base += 8;
        out += count_in_byte(byte);
      }
    }
    return out;
  }
};

}  // namespace

const Kernels portable_kernels = table_kernels<Portable>("portable");

}  // namespace twintick::workloads::bits
