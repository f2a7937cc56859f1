#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "twintick/barriers.h"
#include "workloads/bits/bitmap.h"
#include "workloads/bits/kernels.h"
#include "workloads/bits/stretches.h"
#include "workloads/bits/word_scan.h"

// Decoding for instruction sets that cannot compress a vector, and so look each byte up in a table.
// Besides what word_scan.h asks of an `Isa`, it needs these static members:
//
//   count_bits(word)
//   count_in_byte(byte)
//   decode_dense(words, count, base, out)   writes the indices of these words and returns their end

namespace twintick::workloads::bits {

/// The positions of a byte's set bits, then zeros.
template <typename Position>
struct alignas(8 * sizeof(Position)) BytePositions {
  std::array<Position, 8> at;
};

template <typename Position>
inline constexpr std::array<BytePositions<Position>, 256> byte_positions = [] {
  std::array<BytePositions<Position>, 256> table{};
  for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
    std::size_t found = 0;
    for (Position bit = 0; bit < 8; ++bit) {
      if (((byte >> bit) & 1) != 0) {
        table[byte].at[found++] = bit;
      }
    }
  }
  return table;
}();

/// For a processor that cannot count the bits of a general register in one instruction.
inline constexpr std::array<std::uint8_t, 256> byte_counts = [] {
  std::array<std::uint8_t, 256> table{};
  for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
    table[byte] = static_cast<std::uint8_t>(std::popcount(byte));
  }
  return table;
}();

/// Byte `at` of a word, from the lowest. Loading it is cheaper than shifting it out of a register.
[[gnu::always_inline]] inline std::size_t byte_of(const std::uint64_t& word, std::size_t at) {
  constexpr bool little = std::endian::native == std::endian::little;
  return reinterpret_cast<const std::uint8_t*>(&word)[little ? at : sizeof(word) - 1 - at];
}

/// Eight. If Clang knows that, it builds each byte's vector of bases anew from a scalar, where one
/// addition would do.
[[gnu::always_inline]] inline std::uint16_t hidden_byte_bits() {
  std::uint16_t bits = 8;
  hide_from_compiler(bits);
  return bits;
}

/// A `Decoder` for `decode_in_stretches`.
template <typename Isa>
class TableDecoder {
 public:
  /// As many words as one mask has bits: the loop over a mask ends in a mispredicted branch.
  static constexpr std::uint32_t stretch_words = word_bits;

  static std::uint32_t count_bits(std::uint64_t word) { return Isa::count_bits(word); }

  static std::uint32_t* decode(const std::uint64_t* words, std::uint32_t base,
                               std::uint32_t expected, std::uint32_t* out) {
    const std::uint64_t nonzero = nonzero_in_stretch(words);
    if (expected <= sparse_up_to * stretch_words) {
      return decode_sparse(words, nonzero, base, out);
    }
    if (expected >= dense_from * Isa::count_bits(nonzero)) {
      return decode_runs(words, nonzero, base, out);
    }
    return decode_staged(words, base, out);
  }

 private:
  /// In set bits per word.
  static constexpr std::uint32_t sparse_up_to = 3;
  static constexpr std::uint32_t dense_from = 20;

  static constexpr std::uint32_t sparse_group = 4;
  static constexpr std::uint32_t staged_group = 16;
  static_assert(sparse_group <= decode_slack && staged_group <= decode_slack);

  static std::uint64_t nonzero_in_stretch(const std::uint64_t* words) {
    std::uint64_t mask = 0;
    for (std::uint32_t at = 0; at < stretch_words; at += block_words) {
      mask |= std::uint64_t{Isa::nonzero_mask(words + at)} << at;
    }
    return mask;
  }

  /// Writes whole groups, even past a word's last set bit, which leaves one branch that is easy to
  /// predict. The next word overwrites the excess.
  static std::uint32_t* decode_sparse(const std::uint64_t* words, std::uint64_t nonzero,
                                      std::uint32_t base, std::uint32_t* out) {
    for (; nonzero != 0; nonzero &= nonzero - 1) {
      const std::uint32_t at = Isa::lowest_bit(nonzero);
      const std::uint32_t word_base = base + at * word_bits;
      std::uint64_t word = words[at];
      std::uint32_t* group = out;
      out += Isa::count_bits(word);
      do {
        for (std::uint32_t slot = 0; slot < sparse_group; ++slot) {
          group[slot] = word_base + Isa::lowest_bit(word);
          word &= word - 1;
        }
        group += sparse_group;
      } while (word != 0);
    }
    return out;
  }

  /// Each run of words that are not zero.
  static std::uint32_t* decode_runs(const std::uint64_t* words, std::uint64_t nonzero,
                                    std::uint32_t base, std::uint32_t* out) {
    while (nonzero != 0) {
      const std::uint32_t first = Isa::lowest_bit(nonzero);
      // The carry runs through the lowest run of ones.
      const std::uint64_t later = nonzero & (nonzero + (std::uint64_t{1} << first));
      out = Isa::decode_dense(words + first, Isa::count_bits(nonzero ^ later),
                              base + first * word_bits, out);
      nonzero = later;
    }
    return out;
  }

  /// Most of the eight positions that a byte stores are overwritten by the next. In 16 bits they
  /// cost half as much to store, and only those that last are widened.
  static std::uint32_t* decode_staged(const std::uint64_t* words, std::uint32_t base,
                                      std::uint32_t* out) {
    using Eight [[gnu::vector_size(16)]] = std::uint16_t;
    alignas(page_bytes) std::array<std::uint16_t, stretch_words * word_bits + staged_group> staged;
    std::uint16_t* end = staged.data();
    Eight word_offsets{};
    const Eight step = word_offsets + hidden_byte_bits();
    for (std::uint32_t word = 0; word < stretch_words; ++word) {
      // Zen 5 takes two cycles to add vectors, so one chain through all bytes would set the pace.
      Eight offsets = word_offsets;
      word_offsets += std::uint16_t{word_bits};
      for (std::size_t at = 0; at < sizeof(*words); ++at) {
        const std::size_t byte = byte_of(words[word], at);
        const Eight positions = offsets + std::bit_cast<Eight>(byte_positions<std::uint16_t>[byte]);
        std::memcpy(end, &positions, sizeof(positions));
        offsets += step;
        end += Isa::count_in_byte(byte);
      }
    }
    std::memset(end, 0, staged_group * sizeof(*end));
    std::uint32_t* to = out;
    for (const std::uint16_t* from = staged.data(); from < end; from += staged_group) {
      for (std::size_t slot = 0; slot < staged_group; ++slot) {
        to[slot] = base + from[slot];
      }
      to += staged_group;
    }
    return out + (end - staged.data());
  }
};

template <typename Isa>
constexpr Kernels table_kernels(const char* name) {
  return {name, WordScan<Isa>::scan, decode_in_stretches<TableDecoder<Isa>>};
}

}  // namespace twintick::workloads::bits
