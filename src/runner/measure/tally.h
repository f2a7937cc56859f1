#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>

#include "model/results.h"
#include "runner/measure/call.h"
#include "runner/measure/instrument.h"

namespace twintick::measure {

/// Averages throughput and counters over the samples of a round.
class Tally {
 public:
  /// Throughput, and the counters that are divided by the iterations or the time.
  void add_relative(const CallResult& result);
  /// The counters that stand as they are given.
  void add_plain(const CallResult& result);
  void add(const std::string& instrument, const std::map<std::string, Reading>& readings,
           std::uint64_t iterations);

  void write_to(model::Round& round) const;

 private:
  struct Mean {
    double total = 0;
    double weight = 0;

    void add(double value, double its_weight);
    /// Absent if nothing was added, or something that is not finite.
    [[nodiscard]] std::optional<double> value() const;
  };
  struct Entry {
    model::Counter counter;
    Mean mean;
  };

  Entry& entry(const std::string& instrument, const std::string& name);

  Mean bytes_;
  Mean items_;
  std::map<std::pair<std::string, std::string>, Entry> entries_;
};

}  // namespace twintick::measure
