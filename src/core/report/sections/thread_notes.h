#pragma once

#include <string>
#include <vector>

#include "model/results.h"

namespace twintick::report {

/// Says which of Google Benchmark's two rules the threaded rows follow.
std::vector<std::string> thread_notes(const model::Results& results);

}  // namespace twintick::report
