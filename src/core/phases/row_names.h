#pragma once

#include <string>
#include <vector>

#include "core/session/ledger.h"

namespace twintick::phases {

/// Gives each listed benchmark its suite. A name that two suites of one column have becomes
/// SUITE:NAME, in every column and whatever is selected, so that a row keeps its name.
void name_rows(std::vector<session::Listing>& listings);

}  // namespace twintick::phases
