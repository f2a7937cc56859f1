#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/protocol/messages.h"
#include "model/results.h"

namespace twintick::phases {

/// Finds one benchmark's allocations per iteration on one column, from untimed calls. The figure is
/// what a call of twice the length adds, so what a loop allocates only as it starts drops out.
class AllocationCount {
 public:
  /// `iteration_ns`: on the slowest column, so that all make the same calls.
  AllocationCount(double iteration_ns, std::uint32_t threads, bool called_once);

  [[nodiscard]] bool done() const { return calls_made_ == calls_.size(); }
  [[nodiscard]] model::Procedure next_call() const;
  /// Any reply to that call.
  void accept(const protocol::Reply& reply);
  void give_up(const std::string& reason);

  [[nodiscard]] const model::Allocations& result() const { return result_; }

 private:
  struct Totals {
    double iterations = 0;
    double count = 0;
    double bytes = 0;
  };

  void add_figure(const Totals& longer);

  /// The iterations of each: one that runs what is initialised on first use, then pairs.
  std::vector<std::uint64_t> calls_;
  std::size_t calls_made_ = 0;
  std::uint32_t threads_ = 1;
  Totals shorter_;
  model::Allocations result_;
};

}  // namespace twintick::phases
