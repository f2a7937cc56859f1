#include "workloads/bits/x86/avx2.h"

#include <immintrin.h>

#include "workloads/bits/tuned.h"

namespace twintick::workloads::bits {
namespace {

struct Avx2 {
  static constexpr std::uint32_t dense_from = 3;

  static __m256i load(const void* from) {
    return _mm256_loadu_si256(static_cast<const __m256i*>(from));
  }

  static bool all_zero(const std::uint64_t* words) {
    const __m256i any = _mm256_or_si256(_mm256_or_si256(load(words), load(words + 4)),
                                        _mm256_or_si256(load(words + 8), load(words + 12)));
    return _mm256_testz_si256(any, any) != 0;
  }

  static std::uint32_t nonzero_mask(const std::uint64_t* words) {
    std::uint32_t zero = 0;
    for (std::uint32_t at = 0; at < block_words; at += 4) {
      const __m256i equal = _mm256_cmpeq_epi64(load(words + at), _mm256_setzero_si256());
      zero |= static_cast<std::uint32_t>(_mm256_movemask_pd(_mm256_castsi256_pd(equal))) << at;
    }
    return zero ^ 0xffff;
  }

  static std::uint32_t lowest_bit(std::uint64_t word) {
    return static_cast<std::uint32_t>(_tzcnt_u64(word));
  }

  static std::uint32_t count_bits(std::uint64_t word) {
    return static_cast<std::uint32_t>(_mm_popcnt_u64(word));
  }

  static std::uint32_t* decode_dense(std::uint64_t word, std::uint32_t base, std::uint32_t* out) {
    __m256i bases = _mm256_set1_epi32(static_cast<int>(base));
    for (std::uint32_t shift = 0; shift < word_bits; shift += 8) {
      const std::size_t byte = (word >> shift) & 0xff;
      _mm256_storeu_si256(reinterpret_cast<__m256i*>(out),
                          _mm256_add_epi32(bases, load(&byte_positions[byte])));
      bases = _mm256_add_epi32(bases, _mm256_set1_epi32(8));
      out += count_bits(byte);
    }
    return out;
  }
};

}  // namespace

const Kernels avx2_kernels{"avx2", Tuned<Avx2>::word_scan, Tuned<Avx2>::decode};

}  // namespace twintick::workloads::bits
