#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "core/history/records.h"

namespace twintick::history {

/// Those of core/figures that stand beside each point.
inline constexpr auto kept_figures = std::to_array<std::string_view>(
    {"code_bytes", "compressed_bytes", "allocations", "allocated_bytes"});

/// What a history keeps of a live comparison.
std::vector<Row> rows_of(const model::Results& results);

}  // namespace twintick::history
