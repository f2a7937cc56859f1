#pragma once

#include <string>

#include "runner/measure/machine.h"

namespace twintick::measure {

/// The message of an error row for the exception being handled.
std::string describe_exception(const Machine& machine);

}  // namespace twintick::measure
