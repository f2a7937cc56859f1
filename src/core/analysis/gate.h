#pragma once

#include <cstddef>
#include <cstdint>

#include "core/analysis/order.h"
#include "core/analysis/ratio.h"
#include "model/results.h"

namespace twintick::analysis {

/// The chance of any false `regressed` among suspects that are exactly at the margin.
inline constexpr double gate_level = 0.05;

/// Shards that are judged apart from the others get this much of that chance.
double share_of_run(const std::optional<model::Shards>& shards);

/// What the screening rounds of a live comparison show of one pair.
struct Screening {
  /// What judges a pair whose rounds are not spanned. The median is the steadier, but cannot see a
  /// cost that falls on few batches and has escaped the probe. So the mean takes over where its
  /// whole interval shows a change that the median does not.
  Average average = Average::Median;
  /// The pair calls for confirming rounds.
  bool suspect = false;
  /// Its rounds scatter around the margin, so it calls for many more, whether or not it is a
  /// suspect.
  bool close = false;
};

Screening screen(const model::Measurement& old_side, const model::Measurement& new_side,
                 const model::Comparison& comparison);

/// For a slowdown beyond the margin, by the fresh rounds of a pair that screening has let on.
double p_regressed(const Evidence& fresh, const Screening& screening,
                   const model::Comparison& comparison);

/// How many fresh rounds confirm, or come before the first look at a close pair. Fixed before they
/// start: the gate never samples until significant.
std::uint32_t confirming_rounds(std::uint32_t screening_rounds, std::size_t suspects);

}  // namespace twintick::analysis
