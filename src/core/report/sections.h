#pragma once

#include <string>
#include <vector>

#include "core/analysis/analysis.h"
#include "core/analysis/footprint.h"
#include "core/report/figures.h"
#include "core/report/remarks.h"

// A report for people, before it is laid out for a terminal or as Markdown. Its text is raw: the
// layout escapes all of it, so no section can forget to.

namespace twintick::report {

enum class Align { Left, Right };

struct Column {
  std::string title;
  Align align = Align::Left;
};

using Row = std::vector<std::string>;

struct Table {
  std::vector<Column> columns;
  /// A row may end early.
  std::vector<Row> rows;
};

/// A statement, and those that belong under it.
struct Item {
  std::string text;
  std::vector<std::string> below = {};
};

struct Section {
  std::string title;
  std::vector<Table> tables = {};
  std::vector<Item> items = {};
  /// Markdown folds it away, to keep a pull request comment short.
  bool folded = false;
};

/// The whole report, without the sections that have nothing to say.
std::vector<Section> report_sections(const analysis::Analysis& analysis, const Scale& scale);
/// All that follows the times or verdicts.
std::vector<Section> closing_sections(const analysis::Analysis& analysis, const Scale& scale);

/// For each place, "!" and the letters of its warnings in `closing_sections`; or else empty.
model::Grid<std::string> warning_marks(const analysis::Analysis& analysis);

/// What a comparison shows besides times, and what its policy makes of that.
Section concerns_section(const analysis::Analysis& analysis);
Section provenance_section(const model::Results& results);
Section machines_section(const analysis::Analysis& analysis);
/// Where its modules differ, the flags of each.
std::string link_flags_text(const model::Target& target);
Section targets_section(const model::Results& results);
/// "sort.plain", or natively "sort".
std::string module_name(const model::Module& module);
Section footprint_section(const analysis::Analysis& analysis,
                          const analysis::Footprints& footprints);
Section size_change_section(const analysis::Analysis& analysis,
                            const analysis::Footprints& footprints);
Section times_section(const analysis::Analysis& analysis);
Section throughput_section(const analysis::Analysis& analysis);
Section counters_section(const analysis::Analysis& analysis, const Scale& scale);
Section counter_changes_section(const analysis::Analysis& analysis, const Scale& scale);
Section first_iteration_section(const analysis::Analysis& analysis);
Section cold_section(const analysis::Analysis& analysis);
Section verdicts_section(const analysis::Analysis& analysis);
/// How many of its columns lead up to and include the change in percent.
inline constexpr std::size_t verdict_columns_to_change = 6;
Section means_section(const analysis::Analysis& analysis);

/// Aligned plain text.
std::string lay_out_for_terminal(const std::vector<Section>& sections);

}  // namespace twintick::report
