#include <algorithm>

#include "core/report/formats.h"
#include "core/report/sections.h"
#include "core/report/unicode.h"

namespace twintick::report {
namespace {

/// A longer cell pushes out its own row, and not the whole table.
constexpr std::size_t widest_column = 64;

std::string aligned_line(const Row& row, const std::vector<Column>& columns,
                         const std::vector<std::size_t>& widths) {
  std::string line;
  for (std::size_t i = 0; i < row.size(); ++i) {
    const std::string cell = printable(row[i]);
    const std::string padding(widths[i] - std::min(widths[i], display_width(cell)), ' ');
    line += columns[i].align == Align::Left ? cell + padding : padding + cell;
    line += "  ";
  }
  line.erase(line.find_last_not_of(' ') + 1);
  return line + '\n';
}

std::string aligned_table(const Table& table) {
  Row titles(table.columns.size());
  std::ranges::transform(table.columns, titles.begin(), &Column::title);
  std::vector<std::size_t> widths(titles.size());
  const auto widen = [&](const Row& row) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], std::min(display_width(printable(row[i])), widest_column));
    }
  };
  widen(titles);
  std::ranges::for_each(table.rows, widen);
  std::string text = aligned_line(titles, table.columns, widths);
  for (const Row& row : table.rows) {
    text += aligned_line(row, table.columns, widths);
  }
  return text;
}

}  // namespace

std::string lay_out_for_terminal(const std::vector<Section>& sections) {
  std::string text;
  for (const Section& section : sections) {
    const std::string title = printable(section.title);
    text += text.empty() ? "" : "\n";
    text += title + '\n' + std::string(display_width(title), '-') + '\n';
    for (const Table& table : section.tables) {
      text += &table == section.tables.data() ? "" : "\n";
      text += aligned_table(table);
    }
    for (const Item& item : section.items) {
      text += "  " + printable(item.text) + '\n';
      for (const std::string& line : item.below) {
        text += "     " + printable(line) + '\n';
      }
    }
  }
  return text;
}

std::string write_table(const analysis::Analysis& analysis, const Scale& scale) {
  return lay_out_for_terminal(report_sections(analysis, scale));
}

}  // namespace twintick::report
