#pragma once

#include <vector>

#include "core/session/action.h"
#include "core/session/selection.h"

// Under `--relative-to` each column has a second process, which runs a row's reference while the
// first runs the row. The session takes it for a column, and the two take turns as the sides of a
// comparison do.

namespace twintick::session {

/// The host's columns come first, and then the one for the references of each.
Setup with_reference_columns(Setup setup);

/// What the plan selects among `all`, and what those divide by. Throws model::InputError if the
/// plan is to measure against a benchmark that is not there.
Selector selector_with_references(const model::Plan& plan, std::vector<protocol::Listed> all);

}  // namespace twintick::session
