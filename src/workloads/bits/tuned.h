#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "workloads/bits/bitmap.h"
#include "workloads/bits/kernels.h"
#include "workloads/bits/visit.h"

// The tuned algorithms, written once for any instruction set. An `Isa` has these static members:
//
//   nonzero_mask(words)    a bit for each of `block_words` words, set if the word is not zero
//   lowest_bit(word)       the index of the lowest set bit; anything, for zero
//   count_bits(word)
//   decode_dense(word, base, out)   writes the word's indices and returns their end
//   dense_from             the bits per non-zero word from which `decode_dense` is the faster way
//
// Give it internal linkage. Every function here then has it too, so the linker cannot hand a copy
// that was compiled for AVX2 to a caller on a processor without.

namespace twintick::workloads::bits {

inline constexpr std::uint32_t block_words = 32;

/// For each value of a byte, the positions of its set bits, then zeros.
struct BytePositions {
  alignas(32) std::array<std::uint32_t, 8> at;
};

inline constexpr std::array<BytePositions, 256> byte_positions = [] {
  std::array<BytePositions, 256> table{};
  for (std::uint32_t byte = 0; byte < table.size(); ++byte) {
    std::size_t found = 0;
    for (std::uint32_t bit = 0; bit < 8; ++bit) {
      if (((byte >> bit) & 1) != 0) {
        table[byte].at[found++] = bit;
      }
    }
  }
  return table;
}();

template <typename Isa>
class Tuned {
 public:
  /// One mask skips all the zero words of a block, without a branch for any of them.
  static void word_scan(Bitmap map, Visits& visits) {
    constexpr std::uint32_t block_bits = block_words * word_bits;
    const std::uint32_t in_blocks = map.size / block_bits * block_bits;
    for (std::uint32_t base = 0; base != in_blocks; base += block_bits) {
      const std::uint64_t* words = map.words + base / word_bits;
      for (std::uint32_t nonzero = Isa::nonzero_mask(words); nonzero != 0; nonzero &= nonzero - 1) {
        const std::uint32_t at = Isa::lowest_bit(nonzero);
        visit_nonzero(words[at], base + at * word_bits, visits);
      }
    }
    if (in_blocks != map.size) {
      visit_rest(map, in_blocks, visits);
    }
  }

  /// No one way is fastest at every density, so each stretch of the map is decoded in the way that
  /// would have suited the stretch before it. Either way is correct for any bits.
  static std::size_t decode(Bitmap map, std::uint32_t* out) {
    const std::uint32_t whole_words = map.size / word_bits;
    std::uint32_t* end = out;
    std::uint32_t at = 0;
    bool dense = false;
    for (; at + stretch_words <= whole_words; at += stretch_words) {
      const std::uint64_t* words = map.words + at;
      const std::uint64_t nonzero = nonzero_in_stretch(words);
      const std::uint32_t* const start = end;
      end = dense ? decode_stretch<Isa::decode_dense>(words, nonzero, at * word_bits, end)
                  : decode_stretch<decode_sparse>(words, nonzero, at * word_bits, end);
      dense = static_cast<std::uint32_t>(end - start) > Isa::dense_from * Isa::count_bits(nonzero);
    }
    for (; at < whole_words; ++at) {
      end = decode_sparse(map.words[at], at * word_bits, end);
    }
    end = decode_sparse(odd_bits(map), at * word_bits, end);
    return static_cast<std::size_t>(end - out);
  }

 private:
  /// As many words as one mask has bits: the loop over a mask ends in a mispredicted branch.
  static constexpr std::uint32_t stretch_words = word_bits;
  static constexpr std::uint32_t sparse_group = 4;
  static_assert(sparse_group <= decode_slack);

  /// The bits after the last whole word.
  static std::uint64_t odd_bits(Bitmap map) {
    const std::uint32_t count = map.size % word_bits;
    return count == 0 ? 0 : map.words[map.size / word_bits] & ((std::uint64_t{1} << count) - 1);
  }

  static void visit_nonzero(std::uint64_t word, std::uint32_t base, Visits& visits) {
    do {
      visit(visits, base + Isa::lowest_bit(word));
      word &= word - 1;
    } while (word != 0);
  }

  /// Out of line, to leave the registers to the loop over blocks.
  [[gnu::noinline]] static void visit_rest(Bitmap map, std::uint32_t base, Visits& visits) {
    for (; map.size - base >= word_bits; base += word_bits) {
      if (const std::uint64_t word = map.words[base / word_bits]; word != 0) {
        visit_nonzero(word, base, visits);
      }
    }
    if (const std::uint64_t word = odd_bits(map); word != 0) {
      visit_nonzero(word, base, visits);
    }
  }

  static std::uint64_t nonzero_in_stretch(const std::uint64_t* words) {
    std::uint64_t mask = 0;
    for (std::uint32_t at = 0; at < stretch_words; at += block_words) {
      mask |= std::uint64_t{Isa::nonzero_mask(words + at)} << at;
    }
    return mask;
  }

  template <auto DecodeWord>
  static std::uint32_t* decode_stretch(const std::uint64_t* words, std::uint64_t nonzero,
                                       std::uint32_t base, std::uint32_t* out) {
    if (nonzero == ~std::uint64_t{0}) {
      for (std::uint32_t at = 0; at < stretch_words; ++at) {
        out = DecodeWord(words[at], base + at * word_bits, out);
      }
      return out;
    }
    for (; nonzero != 0; nonzero &= nonzero - 1) {
      const std::uint32_t at = Isa::lowest_bit(nonzero);
      out = DecodeWord(words[at], base + at * word_bits, out);
    }
    return out;
  }

  /// Writes whole groups, even past the last set bit, which leaves one branch that is easy to
  /// predict. The next word overwrites the excess.
  static std::uint32_t* decode_sparse(std::uint64_t word, std::uint32_t base, std::uint32_t* out) {
    std::uint32_t* const end = out + Isa::count_bits(word);
    do {
      for (std::uint32_t slot = 0; slot < sparse_group; ++slot) {
        out[slot] = base + Isa::lowest_bit(word);
        word &= word - 1;
      }
      out += sparse_group;
    } while (word != 0);
    return end;
  }
};

}  // namespace twintick::workloads::bits
