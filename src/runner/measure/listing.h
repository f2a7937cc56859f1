#pragma once

#include <string>

#include "model/protocol/messages.h"
#include "runner/api/registry.h"

namespace twintick::measure {

/// What the driver needs to know about a row.
protocol::Listed describe(const api::Row& row);

/// Why the benchmark's settings are impossible; empty if they are not.
std::string fault_in(const Definition& definition);

}  // namespace twintick::measure
