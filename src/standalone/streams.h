#pragma once

#include <filesystem>
#include <string>

// Before anything else in the program runs, its standard output is pointed at standard error, and
// it moves to its bundle's data folder if there is one. So whatever a benchmark prints, and
// whenever it opens its data, reports stay clean and relative paths work.

namespace twintick::app {

/// Writes to the real standard output. Throws model::InputError.
void print(const std::string& text);

/// Writes to standard error.
void tell(const std::string& text);

/// A path from the command line, as the user meant it.
std::filesystem::path as_launched(const std::string& path);

}  // namespace twintick::app
