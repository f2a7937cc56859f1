#pragma once

#include <string>

#include "core/explain/explanation.h"

namespace twintick::explain {

/// What to tell the user of a finding. Each part may be empty.
struct Advice {
  std::string why = {};
  std::string remedy = {};
  /// Options that try the remedy.
  std::string trial = {};
};

/// Only what holds for these two columns, and what can be done in the suite's own code.
Advice advice_for(const Explanation& explanation, const Gap& gap, const Finding& finding);

}  // namespace twintick::explain
