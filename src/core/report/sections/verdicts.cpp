#include "core/analysis/verdicts.h"
#include "core/report/sections/sections.h"
#include "core/report/text/unicode.h"

namespace twintick::report {
namespace {

using analysis::Verdict;

enum : std::size_t {
  verdict_column = 2,
  old_column,
  new_column,
  change_column,
  ratio_column,
  interval_column,
  remarks_column
};

Tone tone_of(Verdict verdict) {
  switch (verdict) {
    case Verdict::Regressed:
    case Verdict::Error:
      return Tone::Bad;
    case Verdict::Inconclusive:
      return Tone::Warning;
    case Verdict::Improved:
      return Tone::Good;
    default:
      return Tone::Plain;
  }
}

Table verdicts_table(const analysis::Analysis& analysis) {
  Table table{{{"benchmark"},
               {"target"},
               {"verdict"},
               {"old", Align::Right},
               {"new", Align::Right},
               {"change", Align::Right},
               {"ratio", Align::Right},
               {"interval"},
               {"remarks", Align::Text}},
              {},
              2};
  const auto marks = warning_marks(analysis);
  for (const analysis::Change& change : analysis.changes) {
    const model::Benchmark& benchmark = analysis.results->benchmarks[change.benchmark];
    const auto& ratio = change.ratio;
    table.tones[{table.rows.size(), verdict_column}] = tone_of(change.verdict);
    table.rows.push_back(
        {benchmark.name, column_name(analysis, change.sides), std::string(name_of(change.verdict)),
         time_text(change.old_ns, benchmark.unit), time_text(change.new_ns, benchmark.unit),
         ratio ? change_text(ratio->value) : "",
         ratio ? (ratio->paired ? "" : "~") + fine_ratio_text(ratio->value) : "",
         fine_interval_text(ratio),
         joined({marks(change.benchmark, change.sides), change.message}, " ")});
  }
  return table;
}

}  // namespace

Table changes_table(const analysis::Analysis& analysis) {
  return without_columns(verdicts_table(analysis), {ratio_column, interval_column, remarks_column});
}

Section verdicts_section(const analysis::Analysis& analysis, Length length) {
  Table table = verdicts_table(analysis);
  table.narrower = {without_columns(table, {old_column, new_column}, "the times"),
                    without_columns(table, {old_column, new_column, change_column, interval_column},
                                    "the times and the intervals")};
  return {
      "Verdicts: " + verdict_tally(analysis), {std::move(table)}, method_items(analysis, length)};
}

}  // namespace twintick::report
