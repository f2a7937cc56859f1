#include "workloads/ffi/call_loop.h"

#include "text/format.h"

namespace twintick::workloads::ffi {

void report_counter(State& state, std::uint32_t accumulated, std::uint32_t counter,
                    Counting counting) {
  // From an empty accumulator the k-th call returns 3k(k + 1) / 2, and n of those sum to this.
  // Halving spoils only the top bit of the 64.
  const std::uint64_t n = state.iterations();
  const auto expected = static_cast<std::uint32_t>(n * (n + 1) * (n + 2) / 2);
  const std::uint32_t afresh = counter - static_cast<std::uint32_t>(n) * accumulated;
  if (afresh != expected) {
    state.fail(text::format("{} calls gave the Counter {}, not {}", n, afresh, expected));
    return;
  }
  static std::uint32_t carried = 0;
  state.checksum(counting == Counting::Carried ? carried += counter : afresh);
}

void report_total(State& state, std::uint64_t total, std::uint64_t expected) {
  if (total != expected) {
    state.fail(text::format("the results of {} calls sum to {}, not {}", state.iterations(), total,
                            expected));
    return;
  }
  state.checksum(total);
}

}  // namespace twintick::workloads::ffi
