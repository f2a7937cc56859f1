#include "workloads/yield/tally.h"

#include <algorithm>
#include <limits>

#include "model/concat.h"

namespace twintick::workloads::yield {

constexpr std::uint64_t unlimited = std::numeric_limits<std::uint64_t>::max();

Tally::Tally(const Load& load)
    : quota_(load.duration ? unlimited : load.yields_each),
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

std::optional<Tally::Summary> Tally::verify(State& state,
                                            std::optional<std::uint64_t> scheduled) const {
  Summary summary{.fewest = unlimited};
  for (std::size_t thread = 0; thread < load_.threads; ++thread) {
    const std::uint64_t yields = counters_[thread].yields;
    summary.total += yields;
    summary.fewest = std::min(summary.fewest, yields);
    summary.most = std::max(summary.most, yields);
  }
  if (!load_.duration && (summary.fewest != load_.yields_each || summary.most != summary.fewest)) {
    state.fail(model::concat("the threads counted ", summary.fewest, " to ", summary.most,
                             " yields each instead of ", load_.yields_each));
    return std::nullopt;
  }
  if (scheduled && *scheduled != summary.total) {
    state.fail(model::concat("the threads counted ", summary.total,
                             " yields, but the scheduler made ", *scheduled));
    return std::nullopt;
  }
  return summary;
}

}  // namespace twintick::workloads::yield
