#include "core/report/text/blocks.h"

#include <algorithm>

#include "core/report/text/unicode.h"

namespace twintick::report {
namespace {

/// Where no width is known, a longer cell pushes out its own row, and not the whole table.
constexpr std::size_t widest_column = 64;

struct Need {
  /// With titles, names and sentences wrapped.
  std::size_t least = 0;
  /// With only the title wrapped.
  std::size_t cells = 0;
  std::size_t whole = 0;
};

Need need_of(const Table& table, std::size_t column, std::size_t widest_text) {
  const std::string title = printable(table.columns[column].title);
  std::size_t cells = std::min(widest_word(title), widest_text);
  for (const Row& row : table.rows) {
    cells = std::max(cells, column < row.size() ? display_width(printable(row[column])) : 0);
  }
  const bool wraps = column < table.keys || table.columns[column].align == Align::Text;
  return {wraps ? std::min(cells, widest_text) : cells, cells,
          std::max(cells, display_width(title))};
}

std::size_t width_of(const Block& block) {
  std::size_t sum = 0;
  for (const Slot slot : block) {
    sum += slot.width + column_gap;
  }
  return sum - std::min(sum, column_gap);
}

/// A wrapped title costs one line and wrapped cells many, so cells get the spare room first.
void spread(Block& block, const std::vector<Need>& needs, std::size_t width) {
  for (const auto wish : {&Need::cells, &Need::whole}) {
    for (Slot& slot : block) {
      const std::size_t spare = width - std::min(width, width_of(block));
      slot.width = std::clamp(needs[slot.column].*wish, slot.width, slot.width + spare);
    }
  }
}

}  // namespace

std::vector<Block> blocks_of(const Table& table, std::size_t width) {
  std::vector<Need> needs;
  Block keys;
  std::vector<Block> blocks;
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    const bool is_key = column < table.keys;
    const Need need =
        needs.emplace_back(need_of(table, column, width * 2 / 5 / (is_key ? table.keys : 1)));
    Slot slot{column, width == 0 ? std::min(need.whole, widest_column) : need.least};
    if (is_key) {
      keys.push_back(slot);
      continue;
    }
    if (blocks.empty() ||
        (width > 0 && width_of(blocks.back()) + column_gap + slot.width > width)) {
      blocks.push_back(keys);
    }
    if (width > 0) {
      slot.width = std::min(slot.width, width - width_of(keys) - column_gap);
    }
    blocks.back().push_back(slot);
  }
  if (blocks.empty()) {
    blocks.push_back(keys);
  }
  for (Block& block : blocks) {
    spread(block, needs, width);
  }
  return blocks;
}

}  // namespace twintick::report
