#pragma once

#include <cstdio>
#include <string>

// Before anything else in a native program runs, its standard output is pointed at standard error,
// and it moves to its bundle's data folder if there is one. So whatever a benchmark prints, and
// whenever it opens its data, reports stay clean and relative paths work.

namespace twintick::entry {

/// Null if the process was started without one.
std::FILE* real_output();

/// The working folder that the process was started in.
const std::string& launch_folder();

}  // namespace twintick::entry
