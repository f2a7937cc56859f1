#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/analysis/ratio.h"
#include "core/report/text/unicode.h"
#include "text/format.h"

namespace twintick::report {

/// One line of CSV, whose text no spreadsheet takes for a formula.
class CsvLine {
 public:
  CsvLine& text(std::string_view raw) {
    std::string cell = valid_utf8(raw);
    const std::size_t start = cell.find_first_not_of(" \n");
    if (start != std::string::npos &&
        std::string_view("=+-@\t\r").find(cell[start]) != std::string_view::npos) {
      cell.insert(cell.begin(), '\'');
    }
    // In many locales a spreadsheet splits at semicolons, too.
    if (cell.find_first_of(",;\"\t\r\n") == std::string::npos) {
      return add(cell);
    }
    std::string quoted = "\"";
    for (const char c : cell) {
      quoted.append(c == '"' ? 2 : 1, c);
    }
    return add(quoted + '"');
  }

  CsvLine& number(std::optional<double> value) {
    return add(value ? text::format("{}", *value) : "");
  }

  CsvLine& ratio(const std::optional<analysis::Ratio>& ratio) {
    if (!ratio) {
      return blanks(3);
    }
    number(ratio->value);
    return ratio->interval ? number(ratio->interval->low).number(ratio->interval->high) : blanks(2);
  }

  CsvLine& blanks(std::size_t count) {
    cells_.append(count, ',');
    return *this;
  }

  /// Cells that need no escaping.
  CsvLine& add(std::string_view cells) {
    cells_ += cells;
    return blanks(1);
  }

  [[nodiscard]] std::string end() const { return cells_.substr(0, cells_.size() - 1) + '\n'; }

 private:
  std::string cells_;
};

}  // namespace twintick::report
