#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "core/analysis/analysis.h"
#include "core/report/sections/remarks.h"
#include "core/report/text/numbers.h"

// A report for people, before it is laid out for a terminal or as Markdown. Its text is raw: the
// layout escapes all of it, so no section can forget to.

namespace twintick::report {

/// `Text` is to the left as well, and wraps where a terminal is narrow.
enum class Align { Left, Right, Text };

/// What a terminal with colours marks. The words say the same.
enum class Tone { Plain, Strong, Faint, Good, Warning, Bad };

struct Column {
  std::string title;
  Align align = Align::Left;
};

using Row = std::vector<std::string>;

struct Table {
  std::vector<Column> columns;
  /// A row may end early.
  std::vector<Row> rows;
  /// How many columns tell which row it is.
  std::size_t keys = 1;
  /// By row and column.
  std::map<std::pair<std::size_t, std::size_t>, Tone> tones = {};
  /// For a terminal that this does not fit, each with less in it than the one before.
  std::vector<Table> narrower = {};
  /// What a narrower form leaves out.
  std::string lacks = {};
};

/// Less the columns at these positions, which come after its keys. `lacks` names them.
Table without_columns(const Table& table, const std::vector<std::size_t>& dropped,
                      std::string lacks = "");

/// A statement, and those that belong under it.
struct Item {
  std::string text;
  std::vector<std::string> below = {};
  Tone tone = Tone::Plain;
};

/// Without `--verbose`, a terminal gets the useful sections only if the screen has room, and no
/// background. Markdown folds both away.
enum class Weight { Essential, Useful, Background };

struct Section {
  std::string title;
  std::vector<Table> tables = {};
  std::vector<Item> items = {};
  Weight weight = Weight::Essential;
};

/// The whole report, with the answer first.
std::vector<Section> report_sections(const analysis::Analysis& analysis, const Scale& scale);
/// The times or verdicts, and what they come to.
std::vector<Section> answer_sections(const analysis::Analysis& analysis, Length length);
/// Figures other than those, skips, errors and notes.
std::vector<Section> detail_sections(const analysis::Analysis& analysis, const Scale& scale);
/// The details, what was measured, and the warnings.
std::vector<Section> closing_sections(const analysis::Analysis& analysis, const Scale& scale);
/// Less the sections that have nothing to say, as all of the above are.
std::vector<Section> without_empty(std::vector<Section> sections);

/// How to read the times or verdicts.
std::vector<Item> method_items(const analysis::Analysis& analysis, Length length);
Section warnings_section(const analysis::Analysis& analysis, Length length);
/// For each place, "!" and the letters of its warnings in that section; or else empty.
model::Grid<std::string> warning_marks(const analysis::Analysis& analysis);

/// What a comparison shows besides times, and what its policy makes of that.
Section gate_section(const analysis::Analysis& analysis);
/// The same, after what a bisection has found.
Section concerns_section(const analysis::Analysis& analysis);
/// One line on the concerns that fail the gate, with the words that let them through; or empty.
std::string gate_failure(const analysis::Analysis& analysis);
Section provenance_section(const model::Results& results);
Section machines_section(const analysis::Analysis& analysis);
/// Where its modules differ, the flags of each.
std::string link_flags_text(const model::Target& target);
Section targets_section(const model::Results& results);
/// Some column comes from `--build`.
bool has_builds(const model::Results& results);
/// Only what a ratio cannot be read without: engines, compilers and flags.
Section targets_in_brief(const model::Results& results);
/// "sort.plain", or natively "sort".
std::string module_name(const model::Module& module);
/// The figures of each suite in each column, and how its builds stand.
Section suites_section(const analysis::Analysis& analysis);
/// The topics of the figures that have a table of changes, and that table.
std::vector<std::string_view> changing_topics();
Section suite_changes_section(const analysis::Analysis& analysis, std::string_view topic);
/// The figures of each row, or in a comparison their changes.
Section row_figures_section(const analysis::Analysis& analysis, const Scale& scale);
Section times_section(const analysis::Analysis& analysis, Length length);
Section rare_work_section(const analysis::Analysis& analysis);
Section throughput_section(const analysis::Analysis& analysis);
Section first_iteration_section(const analysis::Analysis& analysis);
Section cold_section(const analysis::Analysis& analysis);
Section verdicts_section(const analysis::Analysis& analysis, Length length);
/// The verdicts, up to the change in percent.
Table changes_table(const analysis::Analysis& analysis);
Section overall_section(const analysis::Analysis& analysis);

}  // namespace twintick::report
