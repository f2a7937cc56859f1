#include <algorithm>
#include <cmath>

#include "core/explain/causes.h"
#include "core/explain/hottest_code.h"
#include "core/report/sections/explanation.h"
#include "core/report/text/unicode.h"
#include "model/names.h"
#include "model/profile_fields.h"
#include "text/format.h"

namespace twintick::report {
namespace {

using explain::Explanation;
using explain::FunctionRow;
using explain::Gap;
using explain::ProfiledColumn;

/// Rows that have less of every column are added up in one.
constexpr double least_row_share = 0.01;
constexpr std::size_t most_function_rows = 20;
constexpr std::size_t most_functions_named = 3;
/// Two builds of the same code differ by less.
constexpr double noted_usual_ratio = 1.1;

std::string first_names(std::vector<std::string> names) {
  if (names.size() > most_functions_named) {
    const std::size_t more = names.size() - most_functions_named;
    names.resize(most_functions_named);
    names.push_back(text::format("{} more", more));
  }
  return joined(names, ", ");
}

/// The rows to show in their order, and then the sum of the others.
std::vector<FunctionRow> shown_rows(const Explanation& explanation) {
  const auto largest_share = [&](std::size_t row) {
    double share = 0;
    for (std::size_t column = 0; column < explanation.columns.size(); ++column) {
      share = std::max(share, explanation.rows[row].parts[column].samples /
                                  std::max(explanation.columns[column].samples, 1.0));
    }
    return share;
  };
  std::vector<std::size_t> largest = explanation.order;
  std::ranges::stable_sort(largest, std::greater(), largest_share);
  largest.resize(std::min(largest.size(), most_function_rows));
  std::vector<FunctionRow> rows;
  FunctionRow others{.parts = std::vector<explain::Part>(explanation.columns.size())};
  for (const std::size_t row : explanation.order) {
    if (std::ranges::count(largest, row) > 0 && largest_share(row) >= least_row_share) {
      rows.push_back(explanation.rows[row]);
      continue;
    }
    for (std::size_t column = 0; column < others.parts.size(); ++column) {
      others.parts[column].ns += explanation.rows[row].parts[column].ns;
    }
  }
  if (const std::size_t count = explanation.order.size() - rows.size(); count > 0) {
    others.name = text::format("({})", counted(count, "other"));
    rows.push_back(others);
  }
  return rows;
}

Row function_cells(const Explanation& explanation, const FunctionRow& row, const Gap* gap) {
  Row cells{row.name, row.place};
  std::vector<std::string> causes;
  for (std::size_t column = 0; column < row.parts.size(); ++column) {
    const explain::Part& part = row.parts[column];
    if (explanation.columns[column].profile != nullptr) {
      cells.push_back(part.ns > 0 ? three_digits(part.ns) : "-");
    }
    if (const std::string cause(name_of(part.cause)); std::ranges::count(causes, cause) == 0) {
      causes.push_back(cause);
    }
  }
  if (gap != nullptr) {
    cells.push_back(percent_text(gap->ns_in(row) / gap->ns));
    cells.push_back(joined(causes, ", "));
  }
  return cells;
}

void add_column_remarks(Section& section, const ProfiledColumn& column) {
  const std::string& name = column.target->name;
  if (column.profile == nullptr) {
    section.items.push_back({text::format("{} is not profiled: {}.", name, column.reason)});
  } else if (const auto usual = column.profile->usual_ratio;
             usual && (*usual > noted_usual_ratio || *usual * noted_usual_ratio < 1)) {
    section.items.push_back(
        {text::format("{} takes {} as `twintick run` builds it, and {} here.", name,
                      time_text(*usual * column.ns), time_text(column.ns)),
         {"To tell functions apart, explain keeps Binaryen and the engine from inlining all but "
          "the smallest."}});
  }
}

Section functions_section(const Explanation& explanation) {
  Section section{text::format("{}: nanoseconds per iteration", explanation.benchmark->name)};
  const Gap* const gap = explanation.gaps.empty() || explanation.gaps.front().ns <= 0
                             ? nullptr
                             : explanation.gaps.data();
  Table table{{{"function", Align::Text}, {"where"}}, {}};
  FunctionRow total{"total"};
  std::vector<std::string> samples;
  for (const ProfiledColumn& column : explanation.columns) {
    total.parts.push_back({.ns = column.ns});
    if (column.profile != nullptr) {
      table.columns.push_back({column.target->name, Align::Right});
      samples.push_back(text::format("{} in {}", column.samples, column.target->name));
    }
  }
  const bool shows_gap = gap != nullptr && gap->ratio.value > 1.02;
  if (shows_gap) {
    table.columns.insert(table.columns.end(), {{"of the gap", Align::Right}, {"cause"}});
  }
  for (const FunctionRow& row : shown_rows(explanation)) {
    table.rows.push_back(function_cells(explanation, row, shows_gap ? gap : nullptr));
    if (!row.with.empty()) {
      section.items.push_back(
          {text::format("{} shares its row with {}, since a wasm column has them in one function.",
                        row.name, first_names(row.with))});
    }
  }
  if (!table.rows.empty()) {
    table.rows.push_back(function_cells(explanation, total, shows_gap ? gap : nullptr));
    table.narrower = {without_columns(table, {1}, "files and lines")};
    section.tables.push_back(table);
    section.items.push_back(
        {text::format("{}Samples: {}.",
                      shows_gap ? text::format("The gap is {} less {}. ",
                                               explanation.columns[gap->slow].target->name,
                                               explanation.columns[gap->fast].target->name)
                                : "",
                      joined(samples, ", "))});
  }
  for (const ProfiledColumn& column : explanation.columns) {
    add_column_remarks(section, column);
  }
  return section;
}

std::string row_names(const Explanation& explanation, const std::vector<std::size_t>& rows) {
  std::vector<std::string> names;
  names.reserve(rows.size());
  for (const std::size_t row : rows) {
    names.push_back(explanation.rows[row].name);
  }
  return first_names(names);
}

void add_finding(Item& item, const Explanation& explanation, const Gap& gap,
                 const explain::Finding& finding) {
  const explain::CauseText& about = explain::describe(finding.cause);
  item.below.push_back(text::format("{} of the gap is {} ({}), in {}.", percent_text(finding.share),
                                    about.title, name_of(finding.cause),
                                    row_names(explanation, finding.rows)));
  if (explanation.columns[gap.slow].profile->sees_inlining) {
    return;
  }
  if (explanation.columns[gap.fast].profile->sees_inlining) {
    item.below.push_back("  " + std::string(about.why));
  }
  item.below.push_back("  " + std::string(about.remedy));
  if (!about.trial.empty()) {
    item.below.push_back("  Try it with: " + std::string(about.trial));
  }
}

Item gap_item(const Explanation& explanation, const Gap& gap) {
  const std::string& slow = explanation.columns[gap.slow].target->name;
  const std::string& fast = explanation.columns[gap.fast].target->name;
  const std::string ratio = joined({ratio_text(gap.ratio.value), interval_text(gap.ratio)}, " ");
  if (gap.alike) {
    return {text::format("{} takes {} the time of {}, which is too close to have a cause.", slow,
                         ratio, fast)};
  }
  Item item{text::format("{} takes {} the time of {}, or {} more.", slow, ratio, fast,
                         time_text(gap.ns))};
  double explained = 0;
  std::vector<std::size_t> rest = explanation.order;
  for (const explain::Finding& finding : gap.findings) {
    add_finding(item, explanation, gap, finding);
    explained += finding.share;
    std::erase_if(rest, [&](std::size_t row) { return std::ranges::count(finding.rows, row) > 0; });
  }
  if (explained < 0.75 && !rest.empty()) {
    const FunctionRow& largest = explanation.rows[std::ranges::max(
        rest, {}, [&](std::size_t row) { return gap.ns_in(explanation.rows[row]); })];
    item.below.push_back(
        text::format("No known cause is recognised{}. The largest part, {} of the gap, is in {}; "
                     "--asm shows the "
                     "hottest code.",
                     gap.findings.empty() ? "" : " for the rest",
                     percent_text(gap.ns_in(largest) / gap.ns), largest.name));
  }
  return item;
}

std::string excerpt_title(const explain::Excerpt& excerpt) {
  const model::Target& target = *excerpt.column->target;
  if (excerpt.code->kind == model::CodeKind::Wasm) {
    return joined({"wasm", target.build}, "/");
  }
  return target.name + (excerpt.code->kind == model::CodeKind::Engine ? " (V8)" : "");
}

void add_excerpt(Table& table, const explain::Excerpt& excerpt) {
  const bool sampled = excerpt.code->kind != model::CodeKind::Wasm;
  double samples = 0;
  for (const model::Instruction& instruction : excerpt.code->instructions) {
    samples += instruction.samples;
  }
  table.rows.resize(std::max(table.rows.size(), excerpt.lines.size()));
  for (std::size_t at = 0; at < excerpt.lines.size(); ++at) {
    Row& row = table.rows[at];
    row.resize(table.columns.size());
    const model::Instruction* const line = excerpt.lines[at];
    if (line == nullptr) {
      row.insert(row.end(), {"", "..."});
    } else if (sampled) {
      row.push_back(line->samples > 0 ? text::format("{:.1f}%", 100.0 * line->samples / samples)
                                      : "");
      row.push_back(text::format("{:x}: {}", line->address, line->text));
    } else {
      row.insert(row.end(), {line->line > 0 ? std::to_string(line->line) : "", line->text});
    }
  }
  table.columns.push_back({sampled ? "samples" : "line", Align::Right});
  table.columns.push_back({excerpt_title(excerpt)});
}

Section code_section(const Explanation& explanation, const explain::HottestCode& code) {
  Section section{text::format("{}: the code of {}", explanation.benchmark->name, code.row->name)};
  Table& table = section.tables.emplace_back(Table{.keys = 0});
  for (const explain::Excerpt& excerpt : code.excerpts) {
    add_excerpt(table, excerpt);
  }
  section.items.push_back(
      {"The listings are independent of each other. A sample mostly lands just after the "
       "instruction that took the time."});
  return section;
}

}  // namespace

std::string percent_text(double share) {
  return text::format("{}%", std::llround(std::clamp(100 * share, -1e9, 1e9)));
}

std::vector<Section> explanation_sections(const Explanation& explanation) {
  std::vector<Section> sections;
  if (const auto code = explain::hottest_code(explanation)) {
    sections.push_back(code_section(explanation, *code));
  }
  sections.push_back(functions_section(explanation));
  if (!explanation.gaps.empty()) {
    Section& causes = sections.emplace_back(Section{explanation.benchmark->name + ": causes"});
    for (const Gap& gap : explanation.gaps) {
      causes.items.push_back(gap_item(explanation, gap));
    }
  }
  return sections;
}

std::vector<Section> explanation_sections(const analysis::Analysis& analysis) {
  std::vector<Section> sections;
  for (const Explanation& explanation : explain::explain(analysis)) {
    std::ranges::move(explanation_sections(explanation), std::back_inserter(sections));
  }
  return sections;
}

}  // namespace twintick::report
