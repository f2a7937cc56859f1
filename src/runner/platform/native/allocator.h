#pragma once

#include <memory>

#include "runner/measure/instrument.h"

namespace twintick::platform {

/// From now on, this process's allocations take a detour. So it is for one that times nothing more.
std::unique_ptr<measure::Instrument> make_allocation_meter();

}  // namespace twintick::platform
