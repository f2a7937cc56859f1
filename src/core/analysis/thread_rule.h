#pragma once

#include <cstdint>

#include "model/results.h"

namespace twintick::analysis {

/// The measurement with its times per iteration of one thread, where results have them over the
/// iterations of all. Rates, counters and CPU time per iteration stay what they were.
model::Measurement per_thread(model::Measurement measurement, std::uint32_t threads);

}  // namespace twintick::analysis
