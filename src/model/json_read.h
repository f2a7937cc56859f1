#pragma once

#include "model/json_field.h"
#include "model/json_write.h"
#include "model/results.h"

// The inverses of json_write.h. They throw InputError.

namespace twintick::model {

/// Accepts a round without samples, as a measuring process sends during warm-up.
Round read_round(const Json& value);
/// Every key is optional.
Environment read_environment(const Json& value);

/// The same, for a part of a larger document.
Round read_round(const Field& field);
Environment read_environment(const Field& field);

/// Over thirty years: a longer time is damage, and sums of shorter ones cannot overflow.
inline constexpr double max_ns = 1e18;

}  // namespace twintick::model
