#pragma once

#include <vector>

#include "core/session/session.h"

// What a session can do, each in the file of its name.

namespace twintick::phases {

using session::Run;
using session::Steps;

/// Asks every column for its benchmarks, and fills the ledger with those that are selected.
Steps<> list(Run& run);
/// The rounds of a run, which in a comparison only screen.
Steps<> time(Run& run);
/// Fresh rounds for the rows that screening has made suspect.
Steps<> confirm(Run& run);
/// How much faster programs would run if engines had optimised their code from the start.
Steps<> compare_tiers(Run& run);
/// These two come after all timing and use fresh processes, so that neither can show in a time.
Steps<> count(Run& run);
Steps<> profile(Run& run);

/// What a command comes to.
std::vector<session::Phase> phases_for(const session::Setup& setup);

}  // namespace twintick::phases
