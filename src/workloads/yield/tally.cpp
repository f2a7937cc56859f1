#include "workloads/yield/tally.h"

#include <algorithm>
#include <limits>

#include "model/concat.h"

namespace twintick::workloads::yield {

constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

Tally::Tally(const Load& load)
    : quota_(load.duration ? unlimited : load.ops_each),
      load_(load),
      counters_(try_make_array<Counter>(load.threads)) {}

void Tally::begin() {
  if (load_.duration) {
    deadline_ = std::chrono::steady_clock::now() + *load_.duration;
  }
}

void Tally::poll_deadline() {
  if (deadline_ && std::chrono::steady_clock::now() >= *deadline_) {
    quota_.store(0, std::memory_order_relaxed);
  }
}

std::optional<Tally::Summary> Tally::verify(State& state) const {
  Summary summary{.fewest = unlimited};
  for (std::size_t thread = 0; thread < load_.threads; ++thread) {
    const std::uint64_t ops = counters_[thread].ops;
    summary.total += ops;
    summary.fewest = std::min(summary.fewest, ops);
    summary.most = std::max(summary.most, ops);
  }
  if (!load_.duration && (summary.fewest != load_.ops_each || summary.most != summary.fewest)) {
    state.fail(model::concat("the threads counted ", summary.fewest, " to ", summary.most,
                             " operations each instead of ", load_.ops_each));
    return std::nullopt;
  }
  return summary;
}

}  // namespace twintick::workloads::yield
