#include <arm_neon.h>

#include <bit>

#include "workloads/bits/table_decoder.h"

namespace twintick::workloads::bits {
namespace {

struct Neon {
  /// 16 bits for each of four words, zero only if the word is: narrowing saturates.
  static uint16x4_t narrow_words(const std::uint64_t* words) {
    return vqmovn_u32(vqmovn_high_u64(vqmovn_u64(vld1q_u64(words)), vld1q_u64(words + 2)));
  }

  /// Each of sixteen words as a byte: its own bit of a mask of eight words, or zero.
  static uint8x16_t mask_bits(const std::uint64_t* words) {
    const uint16x8_t low = vcombine_u16(narrow_words(words), narrow_words(words + 4));
    const uint16x8_t high = vcombine_u16(narrow_words(words + 8), narrow_words(words + 12));
    const uint8x16_t bytes = vqmovn_high_u16(vqmovn_u16(low), high);
    const uint8x16_t own_bits = vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201));
    return vandq_u8(vtstq_u8(bytes, bytes), own_bits);
  }

  /// NEON cannot move a bit of each lane to a register, so neighbours are added three times.
  static std::uint32_t nonzero_mask(const std::uint64_t* words) {
    const uint8x16_t pairs = vpaddq_u8(mask_bits(words), mask_bits(words + 16));
    const uint8x16_t fours = vpaddq_u8(pairs, pairs);
    return vgetq_lane_u32(vreinterpretq_u32_u8(vpaddq_u8(fours, fours)), 0);
  }

  static std::uint32_t lowest_bit(std::uint64_t word) {
    return static_cast<std::uint32_t>(std::countr_zero(word));
  }

  static std::uint32_t count_bits(std::uint64_t word) {
    return static_cast<std::uint32_t>(std::popcount(word));
  }

  static std::size_t count_in_byte(std::size_t byte) { return byte_counts[byte]; }

  static std::uint32_t* decode_dense(const std::uint64_t* words, std::uint32_t count,
                                     std::uint32_t base, std::uint32_t* out) {
    uint32x4_t bases = vdupq_n_u32(base);
    const uint32x4_t step = vdupq_n_u32(hidden_byte_bits());
    for (const std::uint64_t* word = words; word != words + count; ++word) {
      for (std::size_t at = 0; at < sizeof(*word); ++at) {
        const std::size_t byte = byte_of(*word, at);
        const std::uint32_t* positions = byte_positions<std::uint32_t>[byte].at.data();
        vst1q_u32(out, vaddq_u32(bases, vld1q_u32(positions)));
        vst1q_u32(out + 4, vaddq_u32(bases, vld1q_u32(positions + 4)));
        bases = vaddq_u32(bases, step);
        out += count_in_byte(byte);
      }
    }
    return out;
  }
};

}  // namespace

// Every 64-bit Arm processor has NEON.
std::vector<Kernels> available_kernels() {
  return {table_kernels<Neon>("neon"), portable_kernels};
}

}  // namespace twintick::workloads::bits
