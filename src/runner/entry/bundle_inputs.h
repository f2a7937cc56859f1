#pragma once

#include <string>

namespace twintick::entry {

/// Gives this process the variables that the bundle in `folder` keeps, and moves it into a private
/// copy of the bundle's data, so that nothing it writes reaches another process. Without a manifest
/// there, it does nothing. If the copy fails, it says why and ends the process.
void take_bundle_inputs(const std::string& folder);

}  // namespace twintick::entry
