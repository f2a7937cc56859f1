#pragma once

#include <cstdint>

#include "workloads/bits/bitmap.h"
#include "workloads/bits/visit.h"

// An `Isa` is one instruction set. For `WordScan` it has these static members:
//
//   nonzero_mask(words)    a bit for each of `block_words` words, set if the word is not zero
//   lowest_bit(word)       the index of the lowest set bit; anything, for zero
//
// Give it internal linkage. Every function that is made from it then has that too, so the linker
// cannot hand a copy that was compiled for AVX2 to a caller on a processor without.

namespace twintick::workloads::bits {

inline constexpr std::uint32_t block_words = 32;

template <typename Isa>
class WordScan {
 public:
  /// One mask skips all the zero words of a block, without a branch for any of them.
  static void scan(Bitmap map, Visits& visits) {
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

 private:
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
};

}  // namespace twintick::workloads::bits
