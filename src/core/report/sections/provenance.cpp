#include <algorithm>

#include "core/analysis/joined_runs.h"
#include "core/report/sections/sections.h"
#include "core/report/text/unicode.h"
#include "text/format.h"

namespace twintick::report {
namespace {

std::string introduced(std::string_view word, std::string_view value) {
  return value.empty() ? "" : text::format("{} {}", word, value);
}

std::string provenance_text(const model::Target& target) {
  const model::Provenance of = target.provenance.value_or(model::Provenance{});
  return joined({introduced("label", of.label),
                 introduced("commit", of.commit) + (of.dirty ? " with uncommitted changes" : ""),
                 introduced("sources", of.sources_digest), introduced("data", of.data_digest),
                 introduced("measured", target.created)},
                ", ");
}

}  // namespace

Section provenance_section(const model::Results& results) {
  std::vector<std::pair<std::string, std::vector<std::string>>> groups;
  for (const model::Target& target : results.targets) {
    const std::string text = provenance_text(target);
    auto group = std::ranges::find_if(groups, [&](const auto& each) { return each.first == text; });
    if (group == groups.end()) {
      group = groups.insert(group, {text, {}});
    }
    group->second.push_back(target.name);
  }
  Section section{"What was measured"};
  for (const auto& [text, names] : groups) {
    if (!text.empty()) {
      section.items.push_back({groups.size() == 1 ? text : joined(names, ", ") + ": " + text});
    }
  }
  return section;
}

Section machines_section(const analysis::Analysis& analysis) {
  const model::Results& results = *analysis.results;
  Table table{{{"benchmark"}}, {}};
  for (const model::Benchmark& benchmark : results.benchmarks) {
    table.rows.push_back({benchmark.name});
  }
  Section section{"Wasm over native, on each machine by itself"};
  bool several_machines = false;
  for (std::size_t column = 0; column < results.targets.size(); ++column) {
    const model::Target& target = results.targets[column];
    const std::string& machine = analysis::machine_of(target);
    several_machines = several_machines || machine != analysis::machine_of(results.targets.front());
    std::vector<std::string> texts(table.rows.size());
    for (std::size_t row = 0; row < texts.size(); ++row) {
      if (const auto& ratio = analysis.cells(row, column).machine_ratio) {
        texts[row] = joined(
            {(ratio->paired ? "" : "~") + ratio_text(ratio->value), interval_text(ratio)}, " ");
      }
    }
    if (!std::ranges::all_of(texts, [](const std::string& text) { return text.empty(); })) {
      table.columns.push_back({machine == target.run ? target.name : machine + ": " + target.name});
      for (std::size_t row = 0; row < texts.size(); ++row) {
        table.rows[row].push_back(std::move(texts[row]));
      }
    }
  }
  if (several_machines && table.columns.size() > 1) {
    section.tables.push_back(std::move(table));
    section.items.push_back({"Each file counts as a machine, and files of one --label as one."});
  }
  return section;
}

}  // namespace twintick::report
