#pragma once

#include <memory>
#include <string>

#include "runner/measure/clock.h"

namespace twintick::platform {

/// `choice` is a value of `--clock`. "auto" is rdtsc where the time-stamp counter is invariant,
/// and clock_gettime elsewhere. Throws model::InputError if the choice cannot be had.
std::unique_ptr<measure::Clock> make_clock(const std::string& choice);

/// Null unless this processor has an invariant time-stamp counter.
std::unique_ptr<measure::Clock> make_tsc_clock(measure::Clock& reference);

}  // namespace twintick::platform
