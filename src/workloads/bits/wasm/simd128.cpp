#include <wasm_simd128.h>

#include <bit>

#include "workloads/bits/table_decoder.h"

namespace twintick::workloads::bits {
namespace {

struct Simd128 {
  /// A 32-bit lane for each of four words, zero only if the word is: narrowing saturates.
  static v128_t narrow_words(const std::uint64_t* words) {
    return wasm_i16x8_narrow_i32x4(wasm_v128_load(words), wasm_v128_load(words + 2));
  }

  static std::uint32_t zeros_in_sixteen(const std::uint64_t* words) {
    const v128_t low = wasm_i16x8_narrow_i32x4(narrow_words(words), narrow_words(words + 4));
    const v128_t high = wasm_i16x8_narrow_i32x4(narrow_words(words + 8), narrow_words(words + 12));
    const v128_t byte_per_word = wasm_i8x16_narrow_i16x8(low, high);
    return wasm_i8x16_bitmask(wasm_i8x16_eq(byte_per_word, wasm_i8x16_const_splat(0)));
  }

  static std::uint32_t nonzero_mask(const std::uint64_t* words) {
    return ~(zeros_in_sixteen(words) | zeros_in_sixteen(words + 16) << 16);
  }

  static std::uint32_t lowest_bit(std::uint64_t word) {
    return static_cast<std::uint32_t>(std::countr_zero(word));
  }

  static std::uint32_t count_bits(std::uint64_t word) {
    return static_cast<std::uint32_t>(std::popcount(word));
  }

  static std::size_t count_in_byte(std::size_t byte) { return std::popcount(byte); }

  static std::uint32_t* decode_dense(const std::uint64_t* words, std::uint32_t count,
                                     std::uint32_t base, std::uint32_t* out) {
    v128_t word_bases = wasm_u32x4_splat(base);
    const v128_t step = wasm_u32x4_splat(hidden_byte_bits());
    for (const std::uint64_t* word = words; word != words + count; ++word) {
      v128_t bases = word_bases;
      word_bases = wasm_i32x4_add(word_bases, wasm_u32x4_const_splat(word_bits));
      for (std::size_t at = 0; at < sizeof(*word); ++at) {
        const std::size_t byte = byte_of(*word, at);
        const std::uint32_t* positions = byte_positions<std::uint32_t>[byte].at.data();
        wasm_v128_store(out, wasm_i32x4_add(bases, wasm_v128_load(positions)));
        wasm_v128_store(out + 4, wasm_i32x4_add(bases, wasm_v128_load(positions + 4)));
        bases = wasm_i32x4_add(bases, step);
        out += count_in_byte(byte);
      }
    }
    return out;
  }
};

}  // namespace

std::vector<Kernels> available_kernels() {
  return {table_kernels<Simd128>("simd128"), portable_kernels};
}

}  // namespace twintick::workloads::bits
