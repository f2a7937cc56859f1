#pragma once

#include <string>
#include <vector>

#include "core/analysis/analysis.h"

// Allocations as counters, and how counters differ between the sides of a comparison.

namespace twintick::analysis {

/// The `instrument` of the two figures.
inline constexpr const char* heap_instrument = "heap";

/// The count, then the bytes. Each is absent, with the reason, if they could not be counted.
std::vector<CounterFigure> allocation_figures(const model::Allocations& allocations);

/// One counter on both sides. A side that lacks it has a figure without a value.
struct CounterPair {
  CounterFigure before;
  CounterFigure after;
  /// By more than either side varies. Never so for an instrument's, which are as noisy as times.
  bool changed = false;
};

/// Empty unless both sides have times.
std::vector<CounterPair> counter_pairs(const Analysis& analysis, const Change& change);

/// Sets `allocations_rose`, and returns what has changed in words, one entry for each counter.
std::vector<std::string> note_counter_changes(Change& change, const Analysis& analysis);

}  // namespace twintick::analysis
