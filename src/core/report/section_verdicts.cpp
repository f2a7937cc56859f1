#include "core/analysis/verdicts.h"
#include "core/report/sections.h"
#include "core/report/unicode.h"

namespace twintick::report {
namespace {

std::string marked_ratio(double ratio, bool paired) {
  return joined({paired ? "" : "~", fine_ratio_text(ratio)}, "");
}

}  // namespace

Section verdicts_section(const analysis::Analysis& analysis) {
  Table table{{{"benchmark"},
               {"target"},
               {"verdict"},
               {"old", Align::Right},
               {"new", Align::Right},
               {"change", Align::Right},
               {"ratio", Align::Right},
               {"interval"},
               {"remarks"}},
              {}};
  const auto marks = warning_marks(analysis);
  for (const analysis::Change& change : analysis.changes) {
    const model::Benchmark& benchmark = analysis.results->benchmarks[change.benchmark];
    const auto& ratio = change.ratio;
    table.rows.push_back(
        {benchmark.name, column_name(analysis, change.sides), std::string(name_of(change.verdict)),
         time_text(change.old_ns, benchmark.unit), time_text(change.new_ns, benchmark.unit),
         ratio ? change_text(ratio->value) : "",
         ratio ? marked_ratio(ratio->value, ratio->paired) : "", fine_interval_text(ratio),
         joined({marks(change.benchmark, change.sides), change.message}, " ")});
  }
  Section section{"Verdicts: " + verdict_tally(analysis), {std::move(table)}};
  for (std::string& note : method_notes(analysis)) {
    section.items.push_back({std::move(note)});
  }
  return section;
}

Section means_section(const analysis::Analysis& analysis) {
  Table table{
      {{"target"}, {"change", Align::Right}, {"ratio", Align::Right}, {"benchmarks", Align::Right}},
      {}};
  for (std::size_t sides = 0; sides < analysis.compared.size(); ++sides) {
    const analysis::ComparedTarget& target = analysis.compared[sides];
    if (const auto& mean = target.geometric_mean) {
      table.rows.push_back({column_name(analysis, sides), change_text(*mean),
                            marked_ratio(*mean, target.paired), std::to_string(target.benchmarks)});
    }
  }
  return {"Geometric mean", {std::move(table)}};
}

}  // namespace twintick::report
