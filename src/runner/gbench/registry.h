#pragma once

#include <cstddef>

#include "runner/gbench/filter.h"

namespace twintick::gbench {

/// These stand around each run of a `main`. The second returns how many rows passed the filter.
void begin_pass(Filter filter);
std::size_t end_pass();

}  // namespace twintick::gbench
