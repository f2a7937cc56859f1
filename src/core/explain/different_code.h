#pragma once

#include "core/explain/explanation.h"

namespace twintick::explain {

/// The rows in which two targets run different code of the suite's own, as dispatch and `#ifdef`
/// have it, with the evidence. It may have no rows, and has no share yet.
Finding find_different_code(const Explanation& explanation, const Gap& gap);

}  // namespace twintick::explain
