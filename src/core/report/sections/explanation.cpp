#include <algorithm>
#include <cmath>
#include <utility>

#include "core/explain/advice.h"
#include "core/explain/causes.h"
#include "core/explain/hottest_code.h"
#include "core/explain/rows.h"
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
constexpr std::size_t most_line_rows = 12;
constexpr std::size_t most_functions_named = 3;
/// Two builds of the same code differ by less.
constexpr double noted_usual_ratio = 1.1;
/// Marks that cost less move no share by more than about five points.
constexpr double noted_marked_ratio = 1.25;
constexpr double least_twinned_share = 0.25;
/// A narrower gap gets no shares, which would be those of noise.
constexpr double least_shown_ratio = 1.02;

std::string first_names(std::vector<std::string> names) {
  if (names.size() > most_functions_named) {
    const std::size_t more = names.size() - most_functions_named;
    names.resize(most_functions_named);
    names.push_back(text::format("{} more", more));
  }
  return joined(names, ", ");
}

/// A row of the table of functions or of lines.
struct Share {
  std::string name;
  std::string place = {};
  /// For each column, and for each of `shown_gaps`.
  std::vector<double> ns = {};
  std::vector<double> gap_ns = {};
  std::string causes = {};
};

/// Every gap whose shares a sentence quotes has a column.
std::vector<const Gap*> shown_gaps(const Explanation& explanation) {
  std::vector<const Gap*> gaps;
  for (const Gap& gap : explanation.gaps) {
    const bool is_first = &gap == explanation.gaps.data();
    if (!gap.alike || (is_first && gap.ns > 0 && gap.ratio.value > least_shown_ratio)) {
      gaps.push_back(&gap);
    }
  }
  return gaps;
}

Share total_of(const Explanation& explanation) {
  Share total{"total"};
  for (const ProfiledColumn& column : explanation.columns) {
    total.ns.push_back(column.profile == nullptr ? 0 : column.ns);
  }
  for (const Gap* gap : shown_gaps(explanation)) {
    total.gap_ns.push_back(gap->ns);
  }
  return total;
}

/// Leaves the largest in their order, and returns what they lack of the total.
Share keep_largest(std::vector<Share>& shares, std::size_t most, const Share& total) {
  const auto largest_part = [&](const Share& share) {
    double part = 0;
    for (std::size_t column = 0; column < total.ns.size(); ++column) {
      part = std::max(part, total.ns[column] > 0 ? share.ns[column] / total.ns[column] : 0);
    }
    return part;
  };
  std::erase_if(shares, [&](const Share& each) { return largest_part(each) < least_row_share; });
  while (shares.size() > most) {
    shares.erase(std::ranges::min_element(shares, {}, largest_part));
  }
  Share rest = total;
  for (const Share& share : shares) {
    std::ranges::transform(rest.ns, share.ns, rest.ns.begin(), std::minus());
    std::ranges::transform(rest.gap_ns, share.gap_ns, rest.gap_ns.begin(), std::minus());
  }
  return rest;
}

std::string gap_name(const Explanation& explanation, const Gap& gap) {
  return text::format("{} less {}", explanation.columns[gap.slow.column].name,
                      explanation.columns[gap.fast.column].name);
}

/// With `by_line`, a column that has no lines is left out, and so are its gaps.
Table table_of(const Explanation& explanation, const std::vector<Share>& shares, bool by_line) {
  Table table{{{by_line ? "line" : "function", Align::Text}, {by_line ? "in" : "where"}}, {}};
  for (const Share& share : shares) {
    table.rows.push_back({share.name, share.place});
  }
  const auto add = [&](Column column, auto cell_of) {
    table.columns.push_back(std::move(column));
    for (std::size_t row = 0; row < shares.size(); ++row) {
      table.rows[row].push_back(cell_of(shares[row]));
    }
  };
  const auto is_shown = [&](std::size_t column) {
    const model::Profile* const profile = explanation.columns[column].profile;
    return profile != nullptr && (!by_line || profile->sees_inlining);
  };
  for (std::size_t at = 0; at < explanation.columns.size(); ++at) {
    // What rounding leaves of a total is no time.
    const double least_ns = explanation.columns[at].ns * 1e-9;
    if (is_shown(at)) {
      add({explanation.columns[at].name, Align::Right}, [&](const Share& share) {
        return share.ns[at] > least_ns ? three_digits(share.ns[at]) : "-";
      });
    }
  }
  const std::vector<const Gap*> gaps = shown_gaps(explanation);
  for (std::size_t at = 0; at < gaps.size(); ++at) {
    const Gap& gap = *gaps[at];
    if (is_shown(gap.slow.column) && is_shown(gap.fast.column)) {
      add({gaps.size() == 1 ? "of the gap" : text::format("of gap {}", at + 1), Align::Right},
          [&](const Share& share) { return percent_text(share.gap_ns[at] / gap.ns); });
    }
  }
  if (!by_line && !gaps.empty()) {
    add({"cause"}, [](const Share& share) { return share.causes; });
  }
  table.narrower = {without_columns(table, {1}, by_line ? "functions" : "files and lines")};
  return table;
}

Share share_of(const Explanation& explanation, std::size_t position) {
  const FunctionRow& row = explanation.rows[position];
  Share share{row.name, explain::place_text(row.file, row.line)};
  std::vector<std::string> causes;
  for (const explain::Part& part : row.parts) {
    share.ns.push_back(part.ns);
    if (const std::string cause(name_of(part.cause)); std::ranges::count(causes, cause) == 0) {
      causes.push_back(cause);
    }
  }
  for (const Gap* gap : shown_gaps(explanation)) {
    share.gap_ns.push_back(gap->ns_in(position));
  }
  share.causes = joined(causes, ", ");
  return share;
}

/// Elsewhere the twin has no part in what the tables show.
double share_in_own_code(const Explanation& explanation, const ProfiledColumn& column) {
  double ns = 0;
  for (std::size_t stack = 0; stack < column.paths.size(); ++stack) {
    const bool is_own = explanation.rows[column.paths[stack].back()].origin == model::Origin::Own;
    ns += is_own ? column.ns_of(stack) : 0;
  }
  return ns / column.ns;
}

void add_column_remarks(Section& section, const Explanation& explanation,
                        const ProfiledColumn& column) {
  const std::string& name = column.name;
  if (column.profile == nullptr) {
    section.items.push_back({text::format("{} is not profiled: {}.", name, column.reason)});
    return;
  }
  const model::Profile& profile = *column.profile;
  if (!profile.sees_inlining && !column.is_of_script()) {
    section.items.push_back(
        {text::format(
             "{} cannot tell an inlined function from its caller: {}.", name,
             profile.why_blind.empty() ? "an earlier twintick profiled it" : profile.why_blind),
         {"It has the time of both in the caller's row, and so has a gap with it."}});
  }
  const double fast_ns = column.cell->summary.value().p5;
  const double marked_ratio = fast_ns > 0 ? profile.marked_ns.value_or(0) / fast_ns : 0;
  if (marked_ratio > noted_marked_ratio &&
      share_in_own_code(explanation, column) > least_twinned_share) {
    section.items.push_back(
        {text::format("In {}, the shares of inlined functions and of lines are rough.", name),
         {text::format("They come from a twin with marks, which took {} the time. Those of called "
                       "functions do not.",
                       ratio_text(marked_ratio))}});
  }
  if (const auto usual = profile.usual_ratio;
      usual && (*usual > noted_usual_ratio || *usual * noted_usual_ratio < 1)) {
    section.items.push_back(
        {text::format("{} takes {} as `twintick run` builds it, and {} here.", name,
                      time_text(*usual * column.ns), time_text(column.ns)),
         {"To tell functions apart, explain keeps Binaryen and the engine from inlining all but "
          "the smallest."}});
  }
}

/// A function of a library has a row only for the calls from outside that library.
void add_callee_remarks(Section& section, const Explanation& explanation,
                        const std::vector<Share>& shown) {
  const auto is_shown = [&](const std::string& name) {
    return std::ranges::count(shown, name, &Share::name) > 0;
  };
  for (const FunctionRow& row : explanation.rows) {
    std::vector<std::string> callees;
    std::ranges::copy_if(row.with, std::back_inserter(callees), is_shown);
    if (is_shown(row.name) && !callees.empty()) {
      section.items.push_back(
          {text::format("{} includes its own calls of {}.", row.name, first_names(callees))});
    }
  }
}

std::string legend_of(const Explanation& explanation) {
  const std::vector<const Gap*> gaps = shown_gaps(explanation);
  std::string legend;
  for (std::size_t at = 0; at < gaps.size(); ++at) {
    legend +=
        text::format("{} is {}. ", gaps.size() == 1 ? "The gap" : text::format("Gap {}", at + 1),
                     gap_name(explanation, *gaps[at]));
  }
  std::vector<std::string> samples;
  for (const ProfiledColumn& column : explanation.columns) {
    if (column.profile != nullptr) {
      samples.push_back(text::format("{} in {}", column.samples, column.name));
    }
  }
  return text::format("{}Samples: {}.", legend, joined(samples, ", "));
}

Section functions_section(const Explanation& explanation) {
  Section section{text::format("{}: nanoseconds per iteration", explanation.benchmark->name)};
  std::vector<Share> shares;
  shares.reserve(explanation.order.size());
  for (const std::size_t row : explanation.order) {
    shares.push_back(share_of(explanation, row));
  }
  if (!shares.empty()) {
    const Share total = total_of(explanation);
    Share others = keep_largest(shares, most_function_rows, total);
    add_callee_remarks(section, explanation, shares);
    if (const std::size_t count = explanation.order.size() - shares.size(); count > 0) {
      others.name = text::format("({})", counted(count, "other"));
      shares.push_back(others);
    }
    shares.push_back(total);
    section.tables.push_back(table_of(explanation, shares, false));
    section.items.push_back({legend_of(explanation)});
  }
  for (const ProfiledColumn& column : explanation.columns) {
    add_column_remarks(section, explanation, column);
  }
  return section;
}

std::optional<Section> lines_section(const Explanation& explanation) {
  const std::vector<const Gap*> gaps = shown_gaps(explanation);
  std::vector<Share> shares;
  for (const explain::LineRow& line : explain::line_rows(explanation)) {
    const std::string& row = explanation.rows[line.row].name;
    const std::string in = line.function->name == row ? row : row + " > " + line.function->name;
    Share& share = shares.emplace_back(
        Share{explain::place_text(line.function->file, line.line), in, line.ns});
    for (const Gap* gap : gaps) {
      share.gap_ns.push_back(line.ns[gap->slow.column] - line.ns[gap->fast.column]);
    }
  }
  Share rest = keep_largest(shares, most_line_rows, total_of(explanation));
  if (shares.empty()) {
    return std::nullopt;
  }
  std::ranges::stable_sort(shares, std::greater(), [](const Share& share) {
    return share.gap_ns.empty() ? std::ranges::max(share.ns) : share.gap_ns.front();
  });
  rest.name = "(other lines, and libraries)";
  shares.push_back(rest);
  Section section{text::format("{}: by line", explanation.benchmark->name),
                  {table_of(explanation, shares, true)}};
  if (std::ranges::any_of(explanation.columns, &ProfiledColumn::is_native)) {
    section.items.push_back(
        {"A native sample may land a line or two after the one that took the time."});
  }
  const auto has_other_text = [&](const ProfiledColumn& column) {
    return !have_same_sources(column, explanation.columns.front());
  };
  if (std::ranges::any_of(explanation.columns, has_other_text)) {
    section.items.push_back(
        {"The sources differ, and each column has the line numbers of its own."});
  }
  return section;
}

void add_finding(Item& item, const Explanation& explanation, const Gap& gap,
                 const explain::Finding& finding) {
  std::vector<std::string> wider;
  std::vector<std::string> narrower;
  for (const std::size_t row : finding.rows) {
    (gap.ns_in(row) > 0 ? wider : narrower).push_back(explanation.rows[row].name);
  }
  std::ranges::reverse(narrower);
  item.below.push_back(
      text::format("{} of the gap is {} ({}), in {}{}.", percent_text(finding.share),
                   explain::describe(finding.cause).title, name_of(finding.cause),
                   first_names(wider), narrower.empty() ? "" : " less " + first_names(narrower)));
  const explain::Advice advice = advice_for(explanation, gap, finding);
  const std::string trial = advice.trial.empty() ? "" : "Try it with: " + advice.trial;
  for (const std::string& line : {finding.evidence, advice.why, advice.remedy, trial}) {
    if (!line.empty()) {
      item.below.push_back("  " + line);
    }
  }
}

Item gap_item(const Explanation& explanation, const Gap& gap) {
  const std::string& slow = explanation.columns[gap.slow.column].name;
  const std::string& fast = explanation.columns[gap.fast.column].name;
  const std::string ratio = joined({ratio_text(gap.ratio.value), interval_text(gap.ratio)}, " ");
  if (gap.alike) {
    return {text::format("{} takes {} the time of {}, which is too close to have a cause.", slow,
                         ratio, fast)};
  }
  const std::vector<const Gap*> gaps = shown_gaps(explanation);
  const auto number = std::ranges::find(gaps, &gap) - gaps.begin() + 1;
  Item item{text::format("{} takes {} the time of {}, or {} more{}.", slow, ratio, fast,
                         time_text(gap.ns),
                         gaps.size() > 1 ? text::format(" (gap {})", number) : "")};
  for (const explain::Finding& finding : gap.findings) {
    add_finding(item, explanation, gap, finding);
  }
  if (gap.unexplained) {
    const FunctionRow& largest = explanation.rows[*gap.unexplained];
    const bool has_code = largest.origin == model::Origin::Own &&
                          !explanation.columns[gap.slow.column].is_of_script();
    item.below.push_back(
        text::format("No known cause is recognised{}. The largest part, {} of the gap, is in {}{}.",
                     gap.findings.empty() ? "" : " for the rest",
                     percent_text(gap.ns_in(*gap.unexplained) / gap.ns), largest.name,
                     has_code ? "; --asm shows its code" : ""));
  }
  return item;
}

std::string excerpt_title(const explain::Excerpt& excerpt) {
  const model::CodeKind kind = excerpt.code->kind;
  return text::format("{}{}: {}", excerpt.column->name,
                      kind == model::CodeKind::Wasm     ? " (wasm)"
                      : kind == model::CodeKind::Engine ? " (V8)"
                                                        : "",
                      excerpt.function);
}

/// A source line stands above the instructions that it has.
std::vector<std::string> listing_of(const explain::Excerpt& excerpt) {
  std::vector<std::string> lines;
  std::string place;
  for (const model::Instruction* const each : excerpt.lines) {
    if (each == nullptr) {
      lines.emplace_back("...");
      continue;
    }
    const std::string own =
        explain::place_text(each->file.empty() ? "line" : each->file, each->line);
    if (each->line != 0 && std::exchange(place, own) != own) {
      lines.push_back("; " + own);
    }
    const double percent = 100 * each->samples * excerpt.share_per_sample;
    const bool has_addresses = excerpt.code->kind != model::CodeKind::Wasm;
    lines.push_back(text::format("{:>6}  {}{}", percent > 0 ? text::format("{:.1f}%", percent) : "",
                                 has_addresses ? text::format("{:x}: ", each->address) : "",
                                 each->text));
  }
  return lines;
}

Section code_section(const Explanation& explanation, const explain::HottestCode& code) {
  Section section{text::format("{}: the code of {}", explanation.benchmark->name, code.row->name)};
  Table& table = section.tables.emplace_back(Table{.keys = 0});
  for (const explain::Excerpt& excerpt : code.excerpts) {
    const std::vector<std::string> lines = listing_of(excerpt);
    table.rows.resize(std::max(table.rows.size(), lines.size()));
    for (std::size_t at = 0; at < lines.size(); ++at) {
      table.rows[at].resize(table.columns.size());
      table.rows[at].push_back(lines[at]);
    }
    table.columns.push_back({excerpt_title(excerpt)});
  }
  section.items.push_back(
      {"The listings are independent, and their shares are of the column's time. In machine code a "
       "sample may lie a few instructions after the one that took the time. In wasm it is known to "
       "within a few instructions, and spread over them."});
  return section;
}

}  // namespace

std::string percent_text(double share) {
  return text::format("{}%", std::llround(std::clamp(100 * share, -1e9, 1e9)));
}

std::vector<Section> explanation_sections(const Explanation& explanation) {
  std::vector<Section> sections;
  for (const explain::HottestCode& code : explain::hottest_code(explanation)) {
    sections.push_back(code_section(explanation, code));
  }
  if (std::ranges::any_of(explanation.columns, &ProfiledColumn::is_of_script)) {
    sections.push_back(layers_section(explanation));
  }
  sections.push_back(functions_section(explanation));
  if (const auto lines = lines_section(explanation)) {
    sections.push_back(*lines);
  }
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
