#pragma once

#include <cstddef>
#include <vector>

#include "core/report/sections/sections.h"

// Which columns of a table stand side by side in a terminal, and how wide.

namespace twintick::report {

inline constexpr std::size_t column_gap = 2;

struct Slot {
  std::size_t column = 0;
  std::size_t width = 0;
};

using Block = std::vector<Slot>;

/// As few as fit `width`, each with the table's keys; one if `width` is 0.
std::vector<Block> blocks_of(const Table& table, std::size_t width);

}  // namespace twintick::report
