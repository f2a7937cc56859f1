#pragma once

#include <memory>
#include <string>

#include "runner/measure/clock.h"

namespace twintick::platform {

/// `choice` is a value of `--clock`. "auto" is the processor's own clock where it has one, and
/// clock_gettime elsewhere. Throws model::InputError if the choice cannot be had.
std::unique_ptr<measure::Clock> make_clock(const std::string& choice);

/// rdtsc or cntvct_el0. Null unless this processor has a register that counts at a constant rate.
std::unique_ptr<measure::Clock> make_processor_clock(measure::Clock& reference);

}  // namespace twintick::platform
