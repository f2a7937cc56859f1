#include <algorithm>

#include "core/history/report/report.h"
#include "core/report/text/unicode.h"
#include "text/format.h"

namespace twintick::history {
namespace {

using report::Align;
using report::Section;
using report::Table;

/// "12", or "12 → 14" if it has changed.
std::string figure_text(const Side* before, const Side* after, std::string_view name) {
  const auto text_of = [&](const Side* side) -> std::string {
    const auto value = figure_of(side, name);
    if (!value) {
      return "";
    }
    return name.ends_with("_bytes") ? report::bytes_text(*value) : text::format("{:g}", *value);
  };
  const std::string old_text = text_of(before);
  const std::string new_text = text_of(after);
  return old_text == new_text || new_text.empty() ? new_text
                                                  : report::joined({old_text, new_text}, " → ");
}

/// The benchmark and the target, these columns, then the ratio and the figures beside it.
Table table_of_ratios(const std::vector<report::Column>& own) {
  Table table{.columns = {{"Benchmark"}, {"Target"}}, .keys = 2};
  table.columns.insert(table.columns.end(), own.begin(), own.end());
  for (const char* title : {"Ratio", "Interval", "Code", "Allocations"}) {
    table.columns.push_back({title, Align::Right});
  }
  return table;
}

void add_ratio_row(Table& table, report::Row row, const std::optional<analysis::Ratio>& ratio,
                   const Side* before, const Side* after) {
  row.insert(row.end(),
             {ratio ? report::fine_ratio_text(ratio->value) : "", report::fine_interval_text(ratio),
              figure_text(before, after, "code_bytes"), figure_text(before, after, "allocations")});
  table.rows.push_back(std::move(row));
}

Section findings_section(const Account& account) {
  std::vector<std::pair<const Finding*, const Curve*>> all;
  for (const Series& series : account.series) {
    for (const Finding& finding : series.findings) {
      all.emplace_back(&finding, &series.curve);
    }
  }
  Section section{"Steps and drift"};
  if (all.empty()) {
    section.items.push_back({text::format("No step of {:g}% or more is confirmed, and no drift.",
                                          100 * account.least_step)});
    return section;
  }
  std::ranges::stable_sort(all, {}, [](const auto& each) { return each.first->ends.second; });
  Table table{.columns = {{"Benchmark"},
                          {"Target"},
                          {"Finding"},
                          {"Time", Align::Right},
                          {"Interval", Align::Right},
                          {"Commit", Align::Text}},
              .keys = 2};
  for (const auto& [finding, curve] : all) {
    const analysis::Ratio ratio = ratio_of(finding->change);
    table.tones[{table.rows.size(), 3}] = ratio.value > 1 ? report::Tone::Bad : report::Tone::Good;
    table.rows.push_back({curve->benchmark, curve->target, std::string(name_of(finding->kind)),
                          report::change_text(ratio.value), report::fine_interval_text(ratio),
                          place_text(account.line, *finding)});
  }
  section.tables.push_back(std::move(table));
  return section;
}

Section standing_section(const Account& account) {
  const Line& line = account.line;
  Table table = table_of_ratios({{"Points", Align::Right}});
  std::vector<bool> compared(line.size());
  for (const Series& series : account.series) {
    const Curve& curve = series.curve;
    if (curve.timed.empty()) {
      continue;
    }
    const std::size_t last = curve.timed.back();
    add_ratio_row(table, {curve.benchmark, curve.target, text::format("{}", curve.timed.size())},
                  series.entries[last].ratio, curve.points[curve.timed.front()].side,
                  curve.points[last].side);
    for (const std::size_t commit : curve.timed) {
      compared[commit] = compared[commit] || curve.points[commit].compared;
    }
  }
  return {
      text::format("From {} to {}", line.name(0), line.name(line.size() - 1)),
      {std::move(table)},
      {{text::format("{} of {} measured. A ratio is a benchmark's last time over its first, "
                     "with a 95% interval.",
                     std::ranges::count(compared, true), report::counted(line.size(), "commit")),
        {},
        report::Tone::Faint}}};
}

Section gaps_section(const Account& account) {
  // By reason: the commits, and the curves, unless the commits do not build.
  std::map<std::string_view, std::pair<std::set<std::size_t>, std::set<std::string>>> gaps;
  for (const Series& series : account.series) {
    for (std::size_t commit = 0; commit < account.line.size(); ++commit) {
      const Point& point = series.curve.points[commit];
      if (!point.failure.empty()) {
        auto& [commits, names] = gaps[point.failure];
        commits.insert(commit);
        names.insert(point.state == State::Broken ? "" : series.name());
      }
    }
  }
  std::multimap<std::size_t, report::Item> in_order;
  for (const auto& [reason, where] : gaps) {
    const auto& [commits, names] = where;
    std::string place = commit_text(account.line, *commits.begin());
    if (commits.size() > 1) {
      place += text::format(", and {} more up to {}", commits.size() - 1,
                            account.line.name(*commits.rbegin()));
    }
    const std::string text =
        report::joined({place, report::listed(names), std::string(reason)}, ": ");
    in_order.emplace(*commits.begin(), report::Item{text, {}, report::Tone::Warning});
  }
  Section section{"Gaps"};
  for (auto& [commit, item] : in_order) {
    section.items.push_back(std::move(item));
  }
  return section;
}

Section points_section(const Account& account) {
  Table table = table_of_ratios({{"Commit"}, {"Basis"}});
  table.keys = 3;
  for (const Series& series : account.series) {
    const Curve& curve = series.curve;
    for (const std::size_t commit : curve.timed) {
      const Entry& entry = series.entries[commit];
      add_ratio_row(table,
                    {curve.benchmark, curve.target, account.line.name(commit),
                     std::string(name_of(entry.basis))},
                    entry.ratio, nullptr, curve.points[commit].side);
    }
  }
  return {"Points", {std::move(table)}};
}

}  // namespace

std::vector<Section> sections_of(const Account& account, bool verbose) {
  Section notes{"Notes"};
  for (const std::string& note : account.notes) {
    notes.items.push_back({note});
  }
  return report::without_empty({findings_section(account), standing_section(account),
                                verbose ? points_section(account) : Section{},
                                gaps_section(account), notes});
}

Section comparison_section(const Account& account, const Record& record) {
  const Comparison& comparison = record.comparison.value();
  Table table = table_of_ratios({{"Old", Align::Right}, {"New", Align::Right}});
  std::size_t rounds = 0;
  for (const Row& row : comparison.rows) {
    if (row.old_side.time_ns || row.new_side.time_ns) {
      add_ratio_row(table,
                    {row.benchmark, row.target, report::time_text(row.old_side.time_ns),
                     report::time_text(row.new_side.time_ns)},
                    Link{row.ratios}.evidence().ratio(), &row.old_side, &row.new_side);
    }
    rounds = std::max(rounds, row.ratios.size());
  }
  const Line& line = account.line;
  const std::size_t old_commit = line.find(comparison.old_commit).value();
  const std::size_t new_commit = line.find(comparison.new_commit).value();
  return {text::format("{} against {}", line.name(new_commit), line.name(old_commit)),
          {std::move(table)},
          {{"New: " + commit_text(line, new_commit)},
           {"Old: " + commit_text(line, old_commit)},
           {report::joined({report::counted(rounds, "round"), comparison.machine, record.created},
                           ", ")}}};
}

}  // namespace twintick::history
