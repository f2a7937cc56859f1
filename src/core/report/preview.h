#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "model/results.h"

// Rows for a terminal, while the run goes on. Their columns cannot wait for the widest figure.

namespace twintick::report {

/// For all of the run's benchmarks.
std::size_t preview_name_width(const std::vector<model::Benchmark>& benchmarks);

std::string preview_heading(const model::Results& results, std::size_t name_width);
std::string preview_rows(const model::Results& results, std::size_t name_width);

}  // namespace twintick::report
