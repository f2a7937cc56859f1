#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "core/report/sections/sections.h"
#include "core/report/text/unicode.h"
#include "text/format.h"

namespace twintick::report {
namespace {

using analysis::Analysis;
using figures::Reading;

constexpr const char* per_iteration_note = "Instruments' counts and times are per iteration.";

bool is_of_row(const Reading& reading) {
  return reading.figure->scope == figures::Scope::Row;
}

/// Unlike a benchmark's own, these are there only if the user has asked for them.
bool is_of_instrument(const Reading& reading) {
  return is_of_row(reading) && !reading.instrument.empty();
}

/// Rows with the same figures share a table, and figures absent for one reason share a line.
Section readings_section(const Analysis& analysis, const Scale& scale) {
  struct Absence {
    std::set<std::string> names;
    std::set<std::string> targets;
  };
  Section section{.title = "Counters", .weight = Weight::Useful};
  const std::size_t keys = analysis.cells.y_size() == 1 ? 1 : 2;
  std::map<Row, std::size_t> positions;
  std::map<std::string, Absence> absent;
  for (const analysis::Cell& cell : analysis.cells) {
    if (!cell.summary) {
      continue;
    }
    Row titles{"benchmark", "target"};
    Row row{cell.measurement->benchmark, cell.measurement->target};
    titles.resize(keys);
    row.resize(keys);
    for (const auto& reading : cell.readings) {
      if (is_of_instrument(*reading)) {
        section.weight = Weight::Essential;
        if (reading->value && section.items.empty()) {
          section.items.push_back({per_iteration_note});
        }
      }
      if (analysis.results->benchmarks[cell.row].kind == model::RowKind::Script) {
        section.weight = Weight::Essential;
      }
      if (is_of_row(*reading) && reading->value) {
        titles.push_back(reading->name);
        row.push_back(counter_text(scaled(*reading, scale)));
      } else if (is_of_row(*reading)) {
        absent[reading->reason].names.insert(reading->name);
        absent[reading->reason].targets.insert(cell.measurement->target);
      }
    }
    if (row.size() == keys) {
      continue;
    }
    const auto [entry, added] = positions.try_emplace(titles, section.tables.size());
    Table& table =
        added ? section.tables.emplace_back(Table{.keys = keys}) : section.tables[entry->second];
    for (std::size_t at = table.columns.size(); at < titles.size(); ++at) {
      table.columns.push_back({titles[at], at < keys ? Align::Left : Align::Right});
    }
    table.rows.push_back(std::move(row));
  }
  for (const auto& [reason, where] : absent) {
    section.items.push_back(
        {text::format("Absent on {}: {}", listed(where.targets), listed(where.names)), {reason}});
  }
  return section;
}

std::string reading_change_text(const Reading& before, const Reading& after) {
  const bool has_ratio = before.value > 0.0 && after.value >= 0.0;
  const double ratio = has_ratio ? *after.value / *before.value : 0;
  return has_ratio && std::isfinite(ratio) ? change_text(ratio) : "";
}

Section reading_changes_section(const Analysis& analysis, const Scale& scale) {
  Table table{{{"benchmark"},
               {"target"},
               {"counter"},
               {"old", Align::Right},
               {"new", Align::Right},
               {"change", Align::Right}},
              {},
              3};
  std::map<std::string, std::set<std::string>> absent;
  bool per_iteration = false;
  for (const analysis::Change& change : analysis.changes) {
    const std::string target = column_name(analysis, change.sides);
    // A benchmark's own counters that stayed as they were are left out, unless more was asked for.
    const bool asked = std::ranges::any_of(
        change.readings, [](const auto& pair) { return is_of_instrument(*pair.before); });
    for (const auto& [before, after, changed] : change.readings) {
      if (!is_of_row(*before) || !(asked || changed)) {
        continue;
      }
      if (before->value || after->value) {
        per_iteration = per_iteration || is_of_instrument(*before);
        table.rows.push_back({analysis.results->benchmarks[change.benchmark].name, target,
                              before->name, counter_text(scaled(*before, scale)),
                              counter_text(scaled(*after, scale)),
                              reading_change_text(*before, *after)});
      }
      if (!before->value || !after->value) {
        absent[before->value ? after->reason : before->reason].insert(before->name + " on " +
                                                                      target);
      }
    }
  }
  Section section{.title = "Counters", .tables = {std::move(table)}};
  if (per_iteration) {
    section.items.push_back({per_iteration_note});
  }
  for (const auto& [reason, where] : absent) {
    section.items.push_back({"Absent: " + listed(where), {reason}});
  }
  return section;
}

}  // namespace

Section row_figures_section(const Analysis& analysis, const Scale& scale) {
  return (analysis.results->comparison ? reading_changes_section : readings_section)(analysis,
                                                                                     scale);
}

}  // namespace twintick::report
