#pragma once

#include "model/json_write.h"
#include "model/results.h"

// The inverses of json_write.h. They throw InputError.

namespace twintick::model {

/// Accepts a round without samples, as a measuring process sends during warm-up.
Round read_round(const Json& value);
/// Every key is optional.
Environment read_environment(const Json& value);

}  // namespace twintick::model
