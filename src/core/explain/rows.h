#pragma once

#include "core/explain/explanation.h"

namespace twintick::explain {

/// Fills in the rows, and the paths of the columns. A function has a row only if every column can
/// see it. One that an engine's profiler cannot, since it is inlined there, shares its caller's row
/// in all columns.
void attribute(Explanation& explanation);

}  // namespace twintick::explain
