// g++ 12 takes the lanes that its own intrinsics leave undefined for a fault of the caller's.
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

#include <immintrin.h>

#include <array>
#include <cstring>

#include "workloads/bits/stretches.h"
#include "workloads/bits/word_scan.h"
#include "workloads/bits/x86/kernels.h"

namespace twintick::workloads::bits {
namespace {

constexpr std::uint32_t lanes = 16;
constexpr std::uint32_t vector_words = 8;
/// The vectors of 32-bit lanes that the bytes of one vector fill.
constexpr std::uint32_t quarters = 4;
static_assert(quarters * lanes <= decode_slack);

template <typename T, std::size_t Count>
alignas(64) constexpr std::array<T, Count> counting = [] {
  std::array<T, Count> values{};
  for (std::size_t at = 0; at < Count; ++at) {
    values[at] = static_cast<T>(at);
  }
  return values;
}();

/// The 64 bytes from `first` on, in order.
__m512i bytes_from(std::uint32_t first) {
  return _mm512_load_si512(&counting<std::uint8_t, 256>[first]);
}

__m512i splat(std::uint32_t value) {
  return _mm512_set1_epi32(static_cast<int>(value));
}

/// The chosen bytes, moved to the front. The form that zeroes the rest would wait, on Zen 4, for
/// whatever last wrote its register.
__m512i compress(std::uint64_t chosen, __m512i bytes) {
  return _mm512_mask_compress_epi8(bytes, chosen, bytes);
}

/// `high`, with one quarter of `bytes` as the low bytes of its lanes: one instruction widens them
/// and adds a multiple of 256.
__m512i widen(__m512i bytes, std::uint32_t quarter, __m512i high) {
  const __m512i sources = _mm512_load_si512(&counting<std::uint32_t, 64>[quarter * lanes]);
  return _mm512_mask_permutexvar_epi8(high, 0x1111111111111111, sources, bytes);
}

/// Stores `count` lanes of `vector(0)`, `vector(1)` ... and returns their end. The first `Likely`
/// vectors are stored even if they are not needed, which leaves one branch that is easy to predict.
template <std::uint32_t Likely, typename Vector>
[[gnu::always_inline]] inline std::uint32_t* append(std::uint32_t* out, std::size_t count,
                                                    Vector vector) {
  for (std::uint32_t quarter = 0; quarter < Likely; ++quarter) {
    _mm512_storeu_si512(out + quarter * lanes, vector(quarter));
  }
  if (count > Likely * lanes) [[unlikely]] {
    for (std::uint32_t quarter = Likely; quarter < quarters; ++quarter) {
      _mm512_storeu_si512(out + quarter * lanes, vector(quarter));
    }
  }
  return out + count;
}

/// An `Isa` for `WordScan`, and a `Decoder` for `decode_in_stretches`.
class Avx512 {
 public:
  static constexpr std::uint32_t stretch_words = 256;

  static std::uint32_t nonzero_mask(const std::uint64_t* words) {
    return _mm512_kunpackw(nonzero_in_sixteen(words + 16), nonzero_in_sixteen(words));
  }

  static std::uint32_t lowest_bit(std::uint64_t word) {
    return static_cast<std::uint32_t>(_tzcnt_u64(word));
  }

  static std::uint32_t count_bits(std::uint64_t word) {
    return static_cast<std::uint32_t>(_mm_popcnt_u64(word));
  }

  static std::uint32_t* decode(const std::uint64_t* words, std::uint32_t base,
                               std::uint32_t expected, std::uint32_t* out) {
    // Up to these means, about 19 random words in 20 fit into one, two and three vectors.
    const std::uint32_t per_word = expected / stretch_words;
    if (per_word < 3) {
      return decode_sparse(words, base, out);
    }
    if (per_word <= 11) {
      return decode_dense<1>(words, base, out);
    }
    if (per_word <= 25) {
      return decode_dense<2>(words, base, out);
    }
    return per_word <= 42 ? decode_dense<3>(words, base, out) : decode_dense<4>(words, base, out);
  }

 private:
  /// As many words as a byte has positions for.
  static constexpr std::uint32_t group_words = 256 / word_bits;

  static __mmask16 nonzero_in_sixteen(const std::uint64_t* words) {
    const __m512i low = _mm512_loadu_si512(words);
    const __m512i high = _mm512_loadu_si512(words + vector_words);
    return _mm512_kunpackb(_mm512_test_epi64_mask(high, high), _mm512_test_epi64_mask(low, low));
  }

  /// Each word chooses its positions from all 64.
  template <std::uint32_t Likely>
  static std::uint32_t* decode_dense(const std::uint64_t* words, std::uint32_t base,
                                     std::uint32_t* out) {
    __m512i high = splat(base);
    for (std::uint32_t group = 0; group < stretch_words; group += group_words) {
#pragma GCC unroll 4
      for (std::uint32_t at = 0; at < group_words; ++at) {
        const std::uint64_t word = words[group + at];
        const __m512i positions = compress(word, bytes_from(at * word_bits));
        out = append<Likely>(out, _mm_popcnt_u64(word), [&](std::uint32_t quarter) {
          return widen(positions, quarter, high);
        });
      }
      high = _mm512_add_epi32(high, splat(256));
    }
    return out;
  }

  /// Squeezes the zero bytes out, and decodes the few words that the other bytes make.
  static std::uint32_t* decode_sparse(const std::uint64_t* words, std::uint32_t base,
                                      std::uint32_t* out) {
    constexpr std::size_t room = stretch_words * sizeof(*words) + sizeof(__m512i);
    alignas(page_bytes) std::array<std::uint8_t, room> bytes;
    // Which byte of the map each of them is.
    alignas(page_bytes) std::array<std::uint32_t, room> places;
    std::size_t count = 0;
    __m512i high = splat(base / 8);
    for (std::uint32_t group = 0; group < stretch_words; group += group_words * vector_words) {
#pragma GCC unroll 4
      for (std::uint32_t at = 0; at < group_words; ++at) {
        const __m512i all = _mm512_loadu_si512(words + group + at * vector_words);
        const std::uint64_t nonzero = _mm512_test_epi8_mask(all, all);
        const __m512i positions = compress(nonzero, bytes_from(at * sizeof(all)));
        const std::size_t found = _mm_popcnt_u64(nonzero);
        _mm512_storeu_si512(&bytes[count], compress(nonzero, all));
        append<1>(&places[count], found,
                  [&](std::uint32_t quarter) { return widen(positions, quarter, high); });
        count += found;
      }
      high = _mm512_add_epi32(high, splat(256));
    }
    std::memset(&bytes[count], 0, sizeof(*words));
    for (std::size_t at = 0; at < count; at += sizeof(*words)) {
      out = decode_squeezed(&bytes[at], &places[at], out);
    }
    return out;
  }

  /// Eight bytes from anywhere in the map.
  static std::uint32_t* decode_squeezed(const std::uint8_t* bytes, const std::uint32_t* places,
                                        std::uint32_t* out) {
    std::uint64_t word = 0;
    std::memcpy(&word, bytes, sizeof(word));
    const __m512i positions = compress(word, bytes_from(0));
    const __m256i eight = _mm256_load_si256(reinterpret_cast<const __m256i*>(places));
    const __m512i bases = _mm512_zextsi256_si512(_mm256_slli_epi32(eight, 3));
    return append<1>(out, _mm_popcnt_u64(word), [&](std::uint32_t quarter) {
      const __m512i position = widen(positions, quarter, _mm512_setzero_si512());
      const __m512i byte_base = _mm512_permutexvar_epi32(_mm512_srli_epi32(position, 3), bases);
      return _mm512_or_si512(byte_base, _mm512_and_si512(position, splat(7)));
    });
  }
};

}  // namespace

const Kernels avx512_kernels{"avx512", WordScan<Avx512>::scan, decode_in_stretches<Avx512>};

}  // namespace twintick::workloads::bits
