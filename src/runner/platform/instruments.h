#pragma once

#include <memory>
#include <vector>

#include "runner/measure/instrument.h"

namespace twintick::platform {

/// The instruments of `--counters`. A counter that this target lacks reads as absent.
std::vector<std::unique_ptr<measure::Instrument>> make_instruments();

}  // namespace twintick::platform
