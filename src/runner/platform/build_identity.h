#pragma once

#include "model/results.h"

namespace twintick::platform {

/// The compiler, standard library and flags that built this program.
model::Environment build_identity();

/// The name given to `twintick_add_suite`.
std::string suite_name();

}  // namespace twintick::platform
