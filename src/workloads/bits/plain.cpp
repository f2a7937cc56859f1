#include "workloads/bits/plain.h"

#include <bit>

#include "workloads/bits/visit.h"

namespace twintick::workloads::bits {
namespace {

std::uint32_t lowest_bit(std::uint64_t word) {
  return static_cast<std::uint32_t>(std::countr_zero(word));
}

/// The first set bit at or after `from`; `map.size` or more if there is none. In Linux this is a
/// library function, so it stays a call here.
[[gnu::noinline]] std::uint32_t find_next_bit(Bitmap map, std::uint32_t from) {
  if (from >= map.size) {
    return map.size;
  }
  const std::uint64_t rest_of_word = map.words[from / word_bits] >> (from % word_bits);
  if (rest_of_word != 0) {
    return from + lowest_bit(rest_of_word);
  }
  const std::size_t last = (map.size - 1) / word_bits;
  // With a taken branch for every word, the time to cross an empty map varies threefold by process.
#pragma GCC unroll 4
  for (std::size_t at = from / word_bits + 1; at <= last; ++at) {
    if (map.words[at] != 0) {
      return static_cast<std::uint32_t>(at) * word_bits + lowest_bit(map.words[at]);
    }
  }
  return map.size;
}

std::uint32_t* decode_word(std::uint64_t word, std::uint32_t base, std::uint32_t* out) {
  for (; word != 0; word &= word - 1) {
    *out++ = base + lowest_bit(word);
  }
  return out;
}

}  // namespace

void for_each_set_bit(Bitmap map, Visits& visits) {
  for (std::uint32_t index = find_next_bit(map, 0); index < map.size;
       index = find_next_bit(map, index + 1)) {
    visit(visits, index);
  }
}

std::size_t decode_scalar(Bitmap map, std::uint32_t* out) {
  const std::uint32_t whole_words = map.size / word_bits;
  std::uint32_t* end = out;
  for (std::uint32_t at = 0; at < whole_words; ++at) {
    end = decode_word(map.words[at], at * word_bits, end);
  }
  end = decode_word(odd_bits(map), whole_words * word_bits, end);
  return static_cast<std::size_t>(end - out);
}

}  // namespace twintick::workloads::bits
