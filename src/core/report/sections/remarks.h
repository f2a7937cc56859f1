#pragma once

#include <compare>
#include <string>
#include <vector>

#include "core/analysis/analysis.h"
#include "model/json_text.h"

// What every format says beside its figures.

namespace twintick::report {

enum class Length { Brief, Whole };

/// A benchmark on a target. In a comparison, `column` counts the compared targets.
struct Place {
  std::size_t row = 0;
  std::size_t column = 0;

  auto operator<=>(const Place&) const = default;
};

struct WarningGroup {
  analysis::Warning warning{};
  /// By row, then by column.
  std::vector<Place> places;
  /// The places in a few words.
  std::string where;
  /// For each column: whether every one of its several timed rows has the warning.
  std::vector<bool> whole_column;
};

/// Each kind that occurs, once.
std::vector<WarningGroup> group_warnings(const analysis::Analysis& analysis,
                                         Length length = Length::Whole);

/// The name of a `Place`'s column.
const std::string& column_name(const analysis::Analysis& analysis, std::size_t column);

/// "a, b (node, firefox); c (native)", cut short after `most` benchmarks. `places` go by row.
std::string places_text(const analysis::Analysis& analysis, const std::vector<Place>& places,
                        std::size_t most);

std::string warning_ids(const std::vector<analysis::Warning>& warnings);
/// An object with the id, message and remedy.
model::JsonObject warning_json(analysis::Warning warning);
/// The same for each kind that occurs, with its places.
model::JsonArray warnings_json(const analysis::Analysis& analysis);

/// How to read the figures of this run or comparison.
std::vector<std::string> method_notes(const analysis::Analysis& analysis,
                                      Length length = Length::Whole);
/// The run's own notes, after one on its interruption.
std::vector<std::string> run_notes(const model::Results& results);

/// "2 regressed, 10 unchanged".
std::string verdict_tally(const analysis::Analysis& analysis);

}  // namespace twintick::report
