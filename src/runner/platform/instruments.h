#pragma once

#include "runner/measure/instrument.h"

namespace twintick::platform {

/// The instruments of `--counters`. A counter that this target lacks reads as absent.
measure::Instruments make_instruments();

}  // namespace twintick::platform
