#pragma once

#include <string>

#include "core/options/disk.h"

// Both throw model::InputError.

namespace twintick::options {

/// Finds out whether `save` could work, and leaves no trace. Returns the file that it would replace
/// or make, without links; empty for a device or a pipe.
std::string check_writable(Disk& disk, const std::string& path);

/// Replaces the file in one step, so that a failure leaves the old one whole.
void save(Disk& disk, const std::string& path, const std::string& text);

}  // namespace twintick::options
