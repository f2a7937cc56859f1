#pragma once

#include <string>

namespace twintick::platform {

/// All of a small file; empty if it cannot be read. Streams would double the time of every link.
std::string read_file(const std::string& path);

}  // namespace twintick::platform
