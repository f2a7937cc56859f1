#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "model/results.h"

// Rows for a terminal, while the run goes on. Their columns cannot wait for the widest figure.

namespace twintick::report {

struct PreviewWidths {
  std::size_t name = 0;
  /// Columns past it wait for the report. 0 for no limit.
  std::size_t line = 0;
};

/// For all of the run's benchmarks.
PreviewWidths preview_widths(const std::vector<model::Benchmark>& benchmarks, std::size_t line);

std::string preview_heading(const model::Results& results, PreviewWidths widths);
std::string preview_rows(const model::Results& results, PreviewWidths widths);

}  // namespace twintick::report
