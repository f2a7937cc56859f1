#pragma once

#include <string>

namespace twintick::platform {

/// Cause and remedy for an errno of `perf_event_open`.
std::string explain_open_error(int error);

}  // namespace twintick::platform
