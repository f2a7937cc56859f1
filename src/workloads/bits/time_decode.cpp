#include "workloads/bits/time_decode.h"

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "model/concat.h"
#include "twintick/barriers.h"
#include "workloads/bits/bitmap.h"

namespace twintick::workloads::bits {
namespace {

/// A branch predictor learns a single map by heart, which makes scalar code look 4 times as fast.
constexpr std::size_t map_count = 16;

struct alignas(64) Output {
  std::array<std::uint32_t, map_bits + decode_slack> indices;
};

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

}  // namespace

void time_decode(State& state, decltype(Kernels::decode) decode) {
  // Where an allocator puts it would decide, target by target, how many stores straddle two lines.
  static const auto output = std::make_unique<Output>();
  std::uint32_t* const indices = output->indices.data();
  Rotation& rotation = rotation_for(static_cast<std::uint32_t>(state.param()));
  if (state.checking()) {
    rotation.turn = 0;
  }
  const std::size_t first = rotation.turn;
  std::uint64_t found = 0;
  hide(decode);

  for (auto _ : state) {
    found += decode({rotation.at(rotation.turn++).words.data(), map_bits}, indices);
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
    check_indices(state, {indices, last.set}, last);
  }
  state.items_per_iteration(static_cast<double>(found) / static_cast<double>(state.iterations()));
  state.bytes_per_iteration(map_bits / 8.0);
}

}  // namespace twintick::workloads::bits
