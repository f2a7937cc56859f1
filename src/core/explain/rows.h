#pragma once

#include "core/explain/explanation.h"

namespace twintick::explain {

/// Fills in the rows, and the paths of the columns. Each of the suite's own functions has a row,
/// inlined or not, unless it is tiny. A library has one for the function by which it is entered.
void attribute(Explanation& explanation);

/// `column` as it stands against `other`. If that one sees no inlining, the functions which it
/// lacks count as their callers.
Side side_of(const Explanation& explanation, std::size_t column, std::size_t other);

/// For each row, whether some stack of the column passes it.
std::vector<bool> rows_passed(const Explanation& explanation, const ProfiledColumn& column);

/// The part of one of the suite's own rows that lies on one line.
struct LineRow {
  std::size_t row = 0;
  /// That of the row, or a tiny one within it.
  const model::ProfiledFunction* function = nullptr;
  std::uint32_t line = 0;
  /// For each column.
  std::vector<double> ns = {};
};

std::vector<LineRow> line_rows(const Explanation& explanation);

}  // namespace twintick::explain
