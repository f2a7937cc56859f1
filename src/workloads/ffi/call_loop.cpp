#include "workloads/ffi/call_loop.h"

#include "model/concat.h"

namespace twintick::workloads::ffi {

void report_counter(State& state, std::uint32_t accumulated, std::uint32_t counter,
                    Counting counting) {
  // From an empty accumulator the k-th call returns 3k(k + 1) / 2, and n of those sum to this.
  // Halving spoils only the top bit of the 64.
  const std::uint64_t n = state.iterations();
  const auto expected = static_cast<std::uint32_t>(n * (n + 1) * (n + 2) / 2);
  const std::uint32_t afresh = counter - static_cast<std::uint32_t>(n) * accumulated;
  if (afresh != expected) {
    state.fail(model::concat(n, " calls gave the Counter ", afresh, ", not ", expected));
    return;
  }
  static std::uint32_t carried = 0;
  // The Counter is a signed `int`, and reports print a checksum as a signed 64-bit number.
  const auto value =
      static_cast<std::int32_t>(counting == Counting::Carried ? carried += counter : afresh);
  state.checksum(static_cast<std::uint64_t>(std::int64_t{value}));
}

void report_total(State& state, std::uint64_t total, std::uint64_t expected) {
  if (total != expected) {
    state.fail(model::concat("the results of ", state.iterations(), " calls sum to ", total,
                             ", not ", expected));
    return;
  }
  state.checksum(total);
}

}  // namespace twintick::workloads::ffi
