#pragma once

#include <filesystem>
#include <string>

#include "core/options/invocation.h"

// The runner has moved standard output and the working folder; see runner/entry/process.h.

namespace twintick::standalone {

/// Writes to the real standard output. Throws model::InputError.
void print(const std::string& text);

/// Where `print` goes.
options::Screen screen();

/// Writes to standard error.
void tell(const std::string& text);

/// A path from the command line, as the user meant it.
std::filesystem::path as_launched(const std::string& path);

}  // namespace twintick::standalone
