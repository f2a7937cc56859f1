#pragma once

#include <cstdio>
#include <string>

// Before anything else in a native program runs, its standard output is pointed at standard error,
// and it takes its bundle's variables and data. So whatever a benchmark prints, and
// whenever it opens its data, reports stay clean and relative paths work.

namespace twintick::entry {

/// Does so. A suite's generated identity source calls it, as the first object of the link.
extern "C" void twintick_prepare_process();

/// What it has taken to load this process and to get here, without that preparation.
double ns_since_start();

/// Null if the process was started without one.
std::FILE* real_output();

/// The working folder that the process was started in.
const std::string& launch_folder();

}  // namespace twintick::entry
