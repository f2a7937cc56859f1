#include "workloads/bits/kernels.h"

#include <doctest/doctest.h>

#include <cstddef>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "workloads/bits/bitmap.h"
#include "workloads/bits/plain.h"
#include "workloads/bits/visit.h"

namespace twintick::workloads::bits {
namespace {

using Words = std::vector<std::uint64_t>;
using Indices = std::vector<std::uint32_t>;

Indices set_bits(Bitmap map) {
  Indices indices;
  for (std::uint32_t index = 0; index < map.size; ++index) {
    if ((map.words[index / 64] & (std::uint64_t{1} << (index % 64))) != 0) {
      indices.push_back(index);
    }
  }
  return indices;
}

void check_scan(void (*scan)(Bitmap, Visits&), Bitmap map, const Indices& expected) {
  Visits visits;
  scan(map, visits);
  std::uint32_t sum = 0;
  for (const std::uint32_t index : expected) {
    sum += index;
  }
  REQUIRE(visits.count == expected.size());
  REQUIRE(visits.index_sum == sum);
}

void check_decode(decltype(Kernels::decode) decode, std::size_t slack, Bitmap map,
                  const Indices& expected) {
  constexpr std::uint32_t untouched = 0xdeadbeef;
  Indices out(expected.size() + slack + 1, untouched);
  const std::size_t count = decode(map, out.data());
  REQUIRE(out.back() == untouched);
  REQUIRE(count == expected.size());
  out.resize(count);
  REQUIRE(out == expected);
}

/// `words` must be no longer than `size` needs, so that a sanitizer sees any read past the end.
void check_everything(const Words& words, std::uint32_t size) {
  CAPTURE(size);
  const Bitmap map{words.data(), size};
  const Indices expected = set_bits(map);
  check_scan(for_each_set_bit, map, expected);
  check_scan(test_each_bit, map, expected);
  check_decode(decode_scalar, 0, map, expected);
  for (const Kernels& kernels : available_kernels()) {
    const std::string name = kernels.name;
    CAPTURE(name);
    check_scan(kernels.word_scan, map, expected);
    check_decode(kernels.decode, decode_slack, map, expected);
  }
}

TEST_CASE("every bit kernel finds the set bits at lengths around its word and block sizes") {
  for (const std::uint32_t edge : {1U, 64U, 128U, 2048U, 2112U, 4096U, 8192U, 16384U, 49152U}) {
    for (const std::uint32_t size : {edge - 1, edge, edge + 1}) {
      for (const std::uint32_t one_in : {1U, 2U, 4U, 16U, 64U, 1024U}) {
        CAPTURE(one_in);
        // These maps have bits set past their end too, which must be ignored.
        check_everything(random_bits(size, one_in, size), size);
      }
      check_everything(Words((size + 63) / 64), size);
    }
  }
}

TEST_CASE("every bit kernel finds the set bits where the density keeps changing") {
  std::mt19937 random(1);
  for (int trial = 0; trial < 100; ++trial) {
    CAPTURE(trial);
    const auto size = static_cast<std::uint32_t>(random() % 30000);
    Words words;
    while (words.size() * 64 < size) {
      const auto length = static_cast<std::uint32_t>(1 + random() % 6000);
      const std::uint32_t one_in = 1U << (random() % 13);
      const Words part = random_bits(length, one_in, random());
      words.insert(words.end(), part.begin(), part.end());
    }
    check_everything(Words(words.begin(), words.begin() + (size + 63) / 64), size);
  }
}

TEST_CASE("every bit kernel decodes any density after any other") {
  // A kernel chooses its way by the stretch before, and none has longer stretches than this.
  constexpr std::uint32_t stretch = 16384;
  for (const std::uint32_t before : {1U, 2U, 4U, 8U, 64U}) {
    for (const std::uint32_t after : {1U, 2U, 4U, 8U, 64U, 1U << 30}) {
      CAPTURE(before);
      CAPTURE(after);
      Words words = random_bits(stretch, before, 1);
      const Words rest = random_bits(stretch, after, 2);
      words.insert(words.end(), rest.begin(), rest.end());
      check_everything(Words(words), 2 * stretch);
    }
  }
}

TEST_CASE("every bit kernel decodes runs of full words between empty ones") {
  std::mt19937 random(2);
  Words words(1024);
  for (std::uint64_t& word : words) {
    word = random() % 3 == 0 ? 0 : ~std::uint64_t{0};
  }
  check_everything(words, 1024 * 64);
}

TEST_CASE("no bit kernel takes a word with one set bit for zero, wherever the bit is") {
  constexpr std::uint32_t size = 4096;
  for (std::uint32_t index = 0; index < size; ++index) {
    CAPTURE(index);
    Words words(size / 64);
    words[index / 64] = std::uint64_t{1} << (index % 64);
    for (const Kernels& kernels : available_kernels()) {
      check_scan(kernels.word_scan, {words.data(), size}, {index});
      check_decode(kernels.decode, decode_slack, {words.data(), size}, {index});
    }
  }
}

TEST_CASE("the portable bit kernels are always available, as the last choice") {
  CHECK(std::string(available_kernels().back().name) == "portable");
}

TEST_CASE("an evenly spaced map starts at bit 0") {
  CHECK(set_bits({evenly_spaced(1, 1).data(), 1}) == Indices{0});
  CHECK(set_bits({evenly_spaced(256, 4).data(), 256}) == Indices{0, 64, 128, 192});
  CHECK(evenly_spaced(128, 128) == Words(2, ~std::uint64_t{0}));
}

TEST_CASE("a random map has the density asked for, and depends on its seed") {
  constexpr std::uint32_t size = 1U << 18;
  CHECK(set_bits({random_bits(size, 1, 7).data(), size}).size() == size);
  for (const std::uint32_t one_in : {2U, 8U, 64U}) {
    const std::size_t set = set_bits({random_bits(size, one_in, 7).data(), size}).size();
    CHECK(static_cast<double>(set * one_in) == doctest::Approx(size).epsilon(0.08));
    CHECK(random_bits(size, one_in, 7) != random_bits(size, one_in, 8));
  }
}

}  // namespace
}  // namespace twintick::workloads::bits
