#pragma once

#include <twintick/twintick.h>

#include <optional>

#include "workloads/yield/tally.h"

// One function per family of rows. Each creates the threads, parked; starts the clock; unparks
// them; and stops the clock when the last has ended. Empty if the benchmark was skipped or failed.

namespace twintick::workloads::yield {

using Outcome = std::optional<Tally::Summary>;

Outcome run_coroutines(State& state, const Load& load);
Outcome run_fibers(State& state, const Load& load);
Outcome run_os_threads(State& state, const Load& load);
/// Why this program lacks each of the two; empty if it has it.
extern const char* const why_no_fibers;
extern const char* const why_no_os_threads;

// Coroutines that sleep, or have to move.
Outcome run_cycle(State& state, const Load& load);
Outcome run_churn(State& state, const Load& load);
Outcome run_transfer(State& state, const Load& load);

}  // namespace twintick::workloads::yield
