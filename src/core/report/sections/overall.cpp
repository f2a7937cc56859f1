#include "core/report/sections/sections.h"
#include "core/report/text/unicode.h"

namespace twintick::report {

Section overall_section(const analysis::Analysis& analysis) {
  const bool comparison = analysis.results->comparison.has_value();
  const auto figure = [&](double ratio, bool paired) {
    return joined({paired ? "" : "~", comparison ? change_text(ratio) : ratio_text(ratio)}, "");
  };
  Table table{{{"target"},
               {"geometric mean", Align::Right},
               {"of rows", Align::Right},
               {"worst", Align::Right},
               {"in", Align::Text}},
              {}};
  for (std::size_t column = 0; column < analysis.overall.size(); ++column) {
    if (const auto& overall = analysis.overall[column]) {
      table.rows.push_back(
          {column_name(analysis, column), figure(overall->geometric_mean, overall->paired),
           std::to_string(overall->benchmarks), figure(overall->worst.value, overall->worst.paired),
           analysis.results->benchmarks[overall->worst_row].name});
    }
  }
  return {"Overall", {std::move(table)}};
}

}  // namespace twintick::report
