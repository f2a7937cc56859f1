#pragma once

#include <optional>
#include <string>

#include "core/phases/phases.h"

// Programs that are timed as a whole. Each sample is one invocation, in a process of its own.

namespace twintick::phases {

/// The row of a time that the program of this row has printed.
std::string printed_row(const std::string& program_row, const session::PrintedTime& printed);

/// What an invocation that has ended well has to say of the entry. Empty if it has not printed it.
std::optional<model::Sample> sample_of(const session::Entry& entry,
                                       const session::Outcome& outcome);

}  // namespace twintick::phases
