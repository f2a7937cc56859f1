#pragma once

#include <string>
#include <vector>

namespace twintick::report {

/// The lines from `Total:` to `Total time:` for runs that took `run_ms`, in any order; not empty.
/// `counter` follows "Counter: ", which is left out if it is empty.
std::string percentile_block(std::vector<double> run_ms, const std::string& counter);

}  // namespace twintick::report
