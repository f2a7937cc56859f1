#pragma once

#include <memory>

#include "runner/measure/instrument.h"

namespace twintick::platform {

/// Samples the calling thread's stack while a loop is timed. When it is destroyed, it writes what
/// shell/profile/native.js reads to the file that `TWINTICK_PROFILE` names. Null if it cannot.
std::unique_ptr<measure::Instrument> make_profiler();

}  // namespace twintick::platform
