#pragma once

#include <vector>

#include "core/explain/explanation.h"

namespace twintick::explain {

/// Fills in the `functions` of the columns, so that a function of the source has one name in all of
/// them, and two functions have two wherever the columns agree on how to tell them apart.
void name_functions(std::vector<ProfiledColumn>& columns);

/// Whether both are written at the same place of the same source.
bool at_same_place(const model::ProfiledFunction& one, const model::ProfiledFunction& other);

}  // namespace twintick::explain
