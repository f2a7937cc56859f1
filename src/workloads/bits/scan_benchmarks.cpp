// One iteration is one pass over a bitmap, with a real call for each set bit.

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "model/concat.h"
#include "twintick/twintick.h"
#include "workloads/bits/bitmap.h"
#include "workloads/bits/kernel_rows.h"
#include "workloads/bits/kernels.h"
#include "workloads/bits/plain.h"
#include "workloads/bits/visit.h"

namespace twintick::workloads::bits {
namespace {

constexpr std::int64_t largest_map = 2048;
/// The counts of set bits in it that stand for all the cells.
constexpr std::array<std::int64_t, 4> telling_counts{1, 32, 1024, 2048};
constexpr std::uint64_t checked_passes = 100;

Visits expected_visits(std::uint64_t size, std::uint64_t set, std::uint64_t passes) {
  const std::uint64_t sum_per_pass = size * (set - 1) / 2;
  return {passes * set, static_cast<std::uint32_t>(passes * sum_per_pass)};
}

void time_scan(State& state, void (*scan)(Bitmap, Visits&)) {
  const auto size = static_cast<std::uint32_t>(state.param(0));
  const auto set = static_cast<std::uint32_t>(state.param(1));
  const std::vector<std::uint64_t> words = evenly_spaced(size, set);
  const Bitmap map{words.data(), size};
  // All scans are reached in the same way, and no compiler learns what is in the map.
  hide(scan);
  Visits visits;

  for (auto _ : state) {
    scan(map, visits);
  }

  const Visits expected = expected_visits(size, set, state.iterations());
  if (visits != expected) {
    state.fail(model::concat("visited ", visits.count, " bits whose indices sum to ",
                             visits.index_sum, ", but expected ", expected.count, " and ",
                             expected.index_sum));
    return;
  }
  state.checksum(visits.count << 32 | visits.index_sum);
  state.items_per_iteration(set);
  state.bytes_per_iteration(size / 8.0);
}

void time_for_each_set_bit(State& state) {
  time_scan(state, for_each_set_bit);
}

void time_test_bit(State& state) {
  state.label(test_bit_kernel);
  time_scan(state, test_each_bit);
}

void time_word_scan(State& state, const Kernels& kernels) {
  time_scan(state, kernels.word_scan);
}

void add_cells(const char* name, const RowFunction& function) {
  for (std::int64_t size = 1; size <= largest_map; size *= 2) {
    for (std::int64_t set = 1; set <= size; set *= 2) {
      const bool telling = size == largest_map && std::ranges::count(telling_counts, set) != 0;
      add(name, function)
          .param_set({size, set})
          .listing(telling ? Listing::Default : Listing::Sweep)
          .checksum_iterations(checked_passes);
    }
  }
}

void add_telling_cells(const InstructionSet& instructions) {
  for (const std::int64_t set : telling_counts) {
    add(model::concat("bits/", instructions.name, "/scan"),
        with_kernels_for(instructions, time_word_scan))
        .param_set({largest_map, set})
        .listing(Listing::Sweep)
        .skip(why_no_kernels(instructions))
        .checksum_iterations(checked_passes);
  }
}

TWINTICK_REGISTER {
  add_cells("bits/for_each_set_bit", time_for_each_set_bit);
  add_cells("bits/test_bit", time_test_bit);
  add_cells("bits/word_scan", with_fastest_kernels(time_word_scan, "avx512"));
  for (const InstructionSet& instructions : instruction_sets) {
    add_telling_cells(instructions);
  }
}

}  // namespace
}  // namespace twintick::workloads::bits
