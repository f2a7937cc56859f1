#pragma once

#include <cstdint>

#include "twintick/twintick.h"

// The loop that every kind of call is timed in: call an accumulating function with i, i + 1 and
// i + 2, and add up its results in the Counter. All of it wraps at 32 bits.

namespace twintick::workloads::ffi {

/// What becomes the checksum.
enum class Counting {
  Afresh,   ///< The Counter as it would be if this were the only run.
  Carried,  ///< The Counter over every run so far, as `classic` prints it.
};

/// Checks the Counter of one run, which found `accumulated` in the callee, and gives the checksum.
void report_counter(State& state, std::uint32_t accumulated, std::uint32_t counter,
                    Counting counting = Counting::Afresh);

/// Gives `total` as the checksum, or fails if it is not `expected`.
void report_total(State& state, std::uint64_t total, std::uint64_t expected);

template <typename Call>
void time_calls(State& state, Call call, Counting counting = Counting::Afresh) {
  const std::uint32_t accumulated = call(0, 0, 0);
  std::uint32_t counter = 0;
  std::uint32_t i = 0;
  // Not sliced: Firefox would keep the floor's variables in memory, and double its time.
  const std::uint64_t count = state.iterations();
  state.start();
  for (std::uint64_t left = count; left != 0; --left) {
    counter += call(i, i + 1, i + 2);
    ++i;
    // Keeps the loop whole, as the range-for does.
    asm volatile("");
  }
  state.stop();
  report_counter(state, accumulated, counter, counting);
}

}  // namespace twintick::workloads::ffi
