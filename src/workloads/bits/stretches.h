#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "workloads/bits/bitmap.h"

namespace twintick::workloads::bits {

/// A store that straddles two pages costs as much as dozens of others. Each stretch writes the
/// start of a decoder's buffers again, in small steps, so they start where a page does.
inline constexpr std::size_t page_bytes = 4096;

/// No one way to decode is fastest at every density, so a map is cut into stretches, and each is
/// expected to have as many set bits as the one before it. A `Decoder` has these static members:
///
///   stretch_words
///   count_bits(word)
///   decode(words, base, expected, out)   writes one stretch's indices and returns their end; it
///                                        must be correct whatever is expected
template <typename Decoder>
std::size_t decode_in_stretches(Bitmap map, std::uint32_t* out) {
  constexpr std::uint32_t stretch_words = Decoder::stretch_words;
  constexpr std::uint32_t stretch_bits = stretch_words * word_bits;
  std::uint32_t* end = out;
  std::uint32_t expected = map.size == 0 ? 0 : Decoder::count_bits(map.words[0]) * stretch_words;
  std::uint32_t base = 0;
  for (; map.size - base >= stretch_bits; base += stretch_bits) {
    const std::uint32_t* const start = end;
    end = Decoder::decode(map.words + base / word_bits, base, expected, end);
    expected = static_cast<std::uint32_t>(end - start);
  }
  if (base != map.size) {
    const std::uint32_t whole_words = (map.size - base) / word_bits;
    std::array<std::uint64_t, stretch_words> padded{};
    std::memcpy(padded.data(), map.words + base / word_bits, whole_words * sizeof(std::uint64_t));
    padded[whole_words] = odd_bits(map);
    end = Decoder::decode(padded.data(), base, expected, end);
  }
  return static_cast<std::size_t>(end - out);
}

}  // namespace twintick::workloads::bits
