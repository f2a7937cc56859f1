#include <immintrin.h>

#include "workloads/bits/table_decoder.h"
#include "workloads/bits/x86/kernels.h"

namespace twintick::workloads::bits {
namespace {

struct Avx2 {
  static __m256i load(const void* from) {
    return _mm256_loadu_si256(static_cast<const __m256i*>(from));
  }

  /// 16 bits for each of sixteen words, zero only if the word is: packing saturates.
  static __m256i narrow_words(const std::uint64_t* words) {
    return _mm256_packs_epi32(_mm256_packs_epi32(load(words), load(words + 4)),
                              _mm256_packs_epi32(load(words + 8), load(words + 12)));
  }

  static std::uint32_t nonzero_mask(const std::uint64_t* words) {
    const __m256i bytes = _mm256_packs_epi16(narrow_words(words), narrow_words(words + 16));
    // Packing works within each half of a register, which leaves words 0, 1, 4, 5 ... in the low
    // half and 2, 3, 6, 7 ... in the high one.
    const __m256i pairs = _mm256_permute4x64_epi64(bytes, _MM_SHUFFLE(3, 1, 2, 0));
    const __m256i in_order = _mm256_unpacklo_epi16(pairs, _mm256_srli_si256(pairs, 8));
    const __m256i zeros = _mm256_cmpeq_epi8(in_order, _mm256_setzero_si256());
    return ~static_cast<std::uint32_t>(_mm256_movemask_epi8(zeros));
  }

  static std::uint32_t lowest_bit(std::uint64_t word) {
    return static_cast<std::uint32_t>(_tzcnt_u64(word));
  }

  static std::uint32_t count_bits(std::uint64_t word) {
    return static_cast<std::uint32_t>(_mm_popcnt_u64(word));
  }

  static std::size_t count_in_byte(std::size_t byte) { return _mm_popcnt_u64(byte); }

  static std::uint32_t* decode_dense(const std::uint64_t* words, std::uint32_t count,
                                     std::uint32_t base, std::uint32_t* out) {
    __m256i word_bases = _mm256_set1_epi32(static_cast<int>(base));
    const __m256i step = _mm256_set1_epi32(hidden_byte_bits());
    const __m256i word_step = _mm256_set1_epi32(word_bits);
    for (const std::uint64_t* word = words; word != words + count; ++word) {
      __m256i bases = word_bases;
      word_bases = _mm256_add_epi32(word_bases, word_step);
      for (std::size_t at = 0; at < sizeof(*word); ++at) {
        const std::size_t byte = byte_of(*word, at);
        _mm256_storeu_si256(reinterpret_cast<__m256i*>(out),
                            _mm256_add_epi32(bases, load(&byte_positions<std::uint32_t>[byte])));
        bases = _mm256_add_epi32(bases, step);
        out += count_in_byte(byte);
      }
    }
    return out;
  }
};

}  // namespace

const Kernels avx2_kernels = table_kernels<Avx2>("avx2");

}  // namespace twintick::workloads::bits
