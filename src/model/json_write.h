#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "model/results.h"

// Measuring modules link this, so it must work without exceptions.

namespace twintick::model {

using Json = nlohmann::json;

Json write_round(const Round& round);
Json write_environment(const Environment& environment);

/// Strict JSON on one line. Bytes that are not UTF-8 become U+FFFD.
std::string to_line(const Json& value);

}  // namespace twintick::model
