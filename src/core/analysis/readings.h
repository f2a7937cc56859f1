#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/figures/figure.h"

// The values of the figures beside the time, and how they differ between two sides.

namespace twintick::analysis {

/// Each has a finite value, in which a rate is divided by the time, or else a reason. The cells of
/// a suite share that suite's.
using Readings = std::vector<std::shared_ptr<const figures::Reading>>;

/// Without a time, those of `Scope::Row` are left out.
Readings readings_of(const model::Measurement& measurement, std::optional<double> time_ns);
Readings readings_of(const model::Module& module, const figures::Weighing& weighing);

/// Null if the figure of this name has no value.
const figures::Reading* find_reading(const Readings& readings, std::string_view name);

/// One reading on both sides. A side that lacks it has one without a value.
struct ReadingPair {
  Readings::value_type before;
  Readings::value_type after;
  bool changed = false;
};

std::vector<ReadingPair> pair_readings(const Readings& before, const Readings& after,
                                       const model::Comparison& terms);

/// For beside a verdict: what has changed of the row's own figures, and of those with a check.
std::vector<std::string> remarks_on(std::vector<ReadingPair> pairs, const model::Policy& policy);

}  // namespace twintick::analysis
