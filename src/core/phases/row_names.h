#pragma once

#include <string>
#include <vector>

#include "core/session/ledger.h"

namespace twintick::phases {

/// Gives each listed benchmark its suite, and a name that tells it from the others. A name that two
/// files of one pass have becomes FILE:NAME, and one that two suites of one column have SUITE:NAME.
/// That holds in every column and whatever is selected, so that a row keeps its name. Those that
/// are still alike are in an order that no linker decides, and become "NAME #2" and so on.
void name_rows(std::vector<session::Listing>& listings);

}  // namespace twintick::phases
