#pragma once

#include <vector>

#include "core/phases/phases.h"

// With `--times`, only an invocation shows which rows a program has.

namespace twintick::phases {

/// Puts the rows that a program prints in the place of each that stands for them. Where the
/// invocation fails that one stays, and the outcome is that of the last to fail.
Steps<session::Outcome> list_printed(Run& run, std::size_t column, session::Program program,
                                     std::vector<protocol::Listed>& rows);

/// A column on which a program has failed gets the rows that it has printed on others, so that
/// each of them shows the error.
void share_printed_rows(std::vector<session::Listing>& listings);

}  // namespace twintick::phases
