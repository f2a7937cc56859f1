#pragma once

#include "core/phases/phases.h"

namespace twintick::phases {

/// Probes a row after its first round. If it has rare work, every column is given a span, and that
/// round is forgotten: the result is then true, and the round has to be taken again.
Steps<bool> find_rare_work(Run& run, std::size_t row);

}  // namespace twintick::phases
