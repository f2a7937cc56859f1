#pragma once

#include <string>

#include "model/results.h"

// Files named on the command line. All of these throw model::InputError.

namespace twintick::app {

model::Results load_results(const std::string& path);

/// Finds out before measuring whether `save` could work, and leaves no trace.
void check_writable(const std::string& path);

/// Replaces the file in one step, so that a failure leaves the old one whole.
void save(const std::string& path, const std::string& text);

}  // namespace twintick::app
