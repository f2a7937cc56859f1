#pragma once

#include <string>
#include <vector>

#include "core/schedule/ledger.h"

namespace twintick::schedule {

/// Gives each listed benchmark its suite. A name that two suites of one column have becomes
/// SUITE:NAME, in every column and whatever is selected, so that a row keeps its name.
void name_rows(std::vector<Listing>& listings);

}  // namespace twintick::schedule
