#pragma once

#include <cstddef>
#include <cstdint>

#include "model/results.h"

namespace twintick::analysis {

/// The chance of any false `regressed` among suspects that are exactly at the margin.
inline constexpr double gate_level = 0.05;

/// Whether the screening rounds of a live comparison call for confirming rounds.
bool is_suspect(const model::Measurement& old_side, const model::Measurement& new_side,
                const model::Comparison& comparison);

/// How many fresh rounds confirm. Fixed before they start: the gate never samples until
/// significant.
std::uint32_t confirming_rounds(std::uint32_t screening_rounds, std::size_t suspects);

}  // namespace twintick::analysis
