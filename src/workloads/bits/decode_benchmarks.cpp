// One iteration turns one map of 2^20 bits into the array of its set bits' indices.

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "model/concat.h"
#include "twintick/twintick.h"
#include "workloads/bits/bitmap.h"
#include "workloads/bits/kernels.h"
#include "workloads/bits/plain.h"

namespace twintick::workloads::bits {
namespace {

using Decode = decltype(Kernels::decode);

constexpr std::uint32_t map_bits = 1U << 20;
/// A branch predictor learns a single map by heart, which makes scalar code look 4 times as fast.
constexpr std::size_t map_count = 16;

struct Map {
  std::vector<std::uint64_t> words;
  std::size_t set = 0;
};

/// The maps of one density. Making them costs more than a sample, so they outlive the call.
struct Rotation {
  std::uint32_t one_in = 0;
  std::vector<Map> maps;
  /// Carried from call to call, or short batches would replay the same few maps.
  std::size_t turn = 0;

  [[nodiscard]] const Map& at(std::uint64_t position) const { return maps[position % map_count]; }
};

Map make_map(std::uint32_t one_in, std::uint64_t seed) {
  Map map{random_bits(map_bits, one_in, seed)};
  for (const std::uint64_t word : map.words) {
    map.set += static_cast<std::size_t>(std::popcount(word));
  }
  return map;
}

Rotation& rotation_for(std::uint32_t one_in) {
  static Rotation rotation;
  if (rotation.one_in != one_in) {
    rotation = {one_in, {}};
    for (std::uint64_t seed = 0; seed < map_count; ++seed) {
      rotation.maps.push_back(make_map(one_in, seed));
    }
  }
  return rotation;
}

/// With the right count, rising indices that are all set can only be the map's own.
bool all_set_and_rising(std::span<const std::uint32_t> indices, const Map& map) {
  std::uint32_t least = 0;
  for (const std::uint32_t index : indices) {
    if (index < least || index >= map_bits ||
        ((map.words[index / word_bits] >> (index % word_bits)) & 1) == 0) {
      return false;
    }
    least = index + 1;
  }
  return true;
}

void check_indices(State& state, std::span<const std::uint32_t> indices, const Map& map) {
  if (!all_set_and_rising(indices, map)) {
    state.fail("the decoded indices are not those of the map's set bits");
    return;
  }
  std::uint64_t digest = 0;
  for (const std::uint32_t index : indices) {
    digest = digest * 31 + index;
  }
  state.checksum(digest);
}

void time_decode(State& state, Decode decode) {
  static std::vector<std::uint32_t> indices(map_bits + decode_slack);
  Rotation& rotation = rotation_for(static_cast<std::uint32_t>(state.param()));
  if (state.checking()) {
    rotation.turn = 0;
  }
  const std::size_t first = rotation.turn;
  std::uint64_t found = 0;
  hide(decode);

  for (auto _ : state) {
    found += decode({rotation.at(rotation.turn++).words.data(), map_bits}, indices.data());
  }

  std::uint64_t expected = 0;
  for (std::uint64_t done = 0; done < state.iterations(); ++done) {
    expected += rotation.at(first + done).set;
  }
  if (found != expected) {
    state.fail(model::concat("decoded ", found, " indices, but ", expected, " bits are set"));
    return;
  }
  if (state.checking()) {
    const Map& last = rotation.at(rotation.turn - 1);
    check_indices(state, {indices.data(), last.set}, last);
  }
  state.items_per_iteration(static_cast<double>(found) / static_cast<double>(state.iterations()));
  state.bytes_per_iteration(map_bits / 8.0);
}

void time_decode_scalar(State& state) {
  time_decode(state, decode_scalar);
}

void time_decode_simd(State& state) {
  const Kernels kernels = available_kernels().front();
  state.label(kernels.name);
  time_decode(state, kernels.decode);
}

void add_densities(const char* name, void (*function)(State&)) {
  for (const std::int64_t one_in : {1, 2, 8, 64, 1024}) {
    add(name, function)
        .params({one_in})
        .listing(one_in == 2 || one_in == 64 ? Listing::Default : Listing::Sweep)
        .checksum_iterations(1);
  }
}

TWINTICK_REGISTER {
  add_densities("bits/decode_scalar", time_decode_scalar);
  add_densities("bits/decode_simd", time_decode_simd);
}

}  // namespace
}  // namespace twintick::workloads::bits
