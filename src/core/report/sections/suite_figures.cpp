#include <algorithm>
#include <map>
#include <set>

#include "core/report/sections/sections.h"
#include "core/report/text/unicode.h"
#include "text/format.h"

namespace twintick::report {
namespace {

using analysis::Analysis;
using analysis::find_reading;
using analysis::Footprint;
using figures::Figure;
using figures::Reading;

bool is_of_suite(const Figure& figure) {
  return figure.scope != figures::Scope::Row;
}

template <typename Test>
std::vector<std::string_view> topics_where(Test test) {
  std::vector<std::string_view> topics;
  for (const Figure& figure : figures::all()) {
    if (std::invoke(test, figure) && std::ranges::count(topics, figure.topic) == 0) {
      topics.push_back(figure.topic);
    }
  }
  return topics;
}

/// "One, two and three".
std::string suites_title() {
  std::string title = listed(topics_where(is_of_suite));
  title.replace(title.rfind(','), 1, " and");
  title.front() = static_cast<char>(title.front() - 'a' + 'A');
  return title;
}

std::string standing_text(const Analysis& analysis, const Footprint& footprint) {
  const auto label = [&](std::size_t column) { return analysis.results->targets[column].build; };
  return footprint.beaten_by.empty() ? "unbeaten"
                                     : "beaten by " + listed(footprint.beaten_by, label);
}

Table without_empty_columns(const Table& table) {
  std::vector<std::size_t> empty;
  for (std::size_t column = table.keys; column < table.columns.size(); ++column) {
    if (std::ranges::all_of(table.rows, [&](const Row& row) { return row[column].empty(); })) {
      empty.push_back(column);
    }
  }
  return without_columns(table, empty);
}

/// "+120 B (+1.5%)", or "none".
std::string difference_text(const Reading& before, const Reading& after) {
  if (before.value == after.value) {
    return "none";
  }
  model::Counter difference = after;
  *difference.value -= *before.value;
  return joined({(after.value > before.value ? "+" : "") + counter_text(difference),
                 before.value > 0.0 ? '(' + change_text(*after.value / *before.value) + ')' : ""},
                " ");
}

/// Empty unless both sides know one of these figures.
Row changes_of(const std::vector<Figure>& shown, const Footprint& old_side,
               const Footprint& new_side) {
  Row row{module_name(*new_side.module)};
  bool known = false;
  for (const Figure& figure : shown) {
    const Reading* before = find_reading(old_side.readings, figure.name);
    const Reading* after = find_reading(new_side.readings, figure.name);
    if (before != nullptr && after != nullptr) {
      row.insert(row.end(),
                 {counter_text(*before), counter_text(*after), difference_text(*before, *after)});
      known = true;
    } else {
      row.resize(row.size() + 3);
    }
  }
  return known ? row : Row{};
}

}  // namespace

std::string module_name(const model::Module& module) {
  return joined({module.suite, module.variant == "native" ? "" : module.variant}, ".");
}

Section suites_section(const Analysis& analysis) {
  const figures::Weighing& weighing = *analysis.weighing;
  std::vector<Figure> shown;
  std::ranges::copy_if(figures::all(), std::back_inserter(shown), is_of_suite);
  Table table{{{"target"}, {"suite"}}, {}, 2};
  for (const Figure& figure : shown) {
    table.columns.push_back({std::string(figure.title), Align::Right});
  }
  table.columns.insert(table.columns.end(),
                       {{"time", Align::Right}, {std::string(weighing.heading)}});
  bool weighable = false;
  bool weighed = false;
  for (const Footprint& footprint : analysis.footprints) {
    Row& row = table.rows.emplace_back(
        Row{analysis.results->targets[footprint.column].name, module_name(*footprint.module)});
    for (const Figure& figure : shown) {
      const Reading* reading = find_reading(footprint.readings, figure.name);
      const bool covered = find_reading(footprint.readings, figure.part_of) != nullptr;
      row.push_back(reading == nullptr || covered ? "" : counter_text(*reading));
    }
    row.push_back(footprint.time ? ratio_text(*footprint.time) : "");
    row.push_back(footprint.first_build ? standing_text(analysis, footprint) : "");
    weighable = weighable || find_reading(footprint.readings, weighing.figure) != nullptr;
    weighed = weighed || footprint.first_build;
  }
  // A program's time leaves out its start-up, so the two belong together.
  const bool asked = has_builds(*analysis.results) ||
                     std::ranges::any_of(analysis.results->benchmarks, [](const auto& each) {
                       return model::is_of_program(each.kind);
                     });
  Section section{.title = suites_title(),
                  .tables = {without_empty_columns(table)},
                  .weight = asked ? Weight::Essential : Weight::Background};
  if (weighable) {
    section.items.push_back({std::string(weighing.meaning)});
  }
  if (weighed) {
    section.items.push_back(
        {text::format("Time is the geometric mean of the ratios to the target's first build. A "
                      "build is beaten by one that is clearly faster and {}",
                      weighing.beaten)});
  }
  return section;
}

std::vector<std::string_view> changing_topics() {
  return topics_where(&Figure::tabulates_change);
}

Section suite_changes_section(const Analysis& analysis, std::string_view topic) {
  Table table{{{"target"}, {"suite"}}, {}, 2};
  std::vector<Figure> shown;
  for (const Figure& figure : figures::all()) {
    if (figure.tabulates_change && figure.topic == topic) {
      shown.push_back(figure);
      table.columns.insert(table.columns.end(), {{"old " + std::string(figure.title), Align::Right},
                                                 {"new", Align::Right},
                                                 {"change", Align::Right}});
    }
  }
  // The sides may name their suites differently, and the wasm targets share their modules.
  std::set<std::pair<std::size_t, std::size_t>> seen;
  std::map<Row, std::size_t> positions;
  bool changed = false;
  for (std::size_t sides = 0; sides < analysis.compared.size(); ++sides) {
    for (std::size_t row = 0; row < analysis.cells.x_size(); ++row) {
      const auto before = analysis.cells(row, analysis.compared[sides].old_side).footprint;
      const auto after = analysis.cells(row, analysis.compared[sides].new_side).footprint;
      if (!before || !after || !seen.emplace(*before, *after).second) {
        continue;
      }
      const Footprint& old_side = analysis.footprints[*before];
      const Footprint& new_side = analysis.footprints[*after];
      Row texts = changes_of(shown, old_side, new_side);
      if (texts.empty()) {
        continue;
      }
      for (const analysis::ReadingPair& pair : analysis::pair_readings(
               old_side.readings, new_side.readings, analysis.results->comparison.value())) {
        changed = changed || (pair.changed && pair.before->figure->topic == topic);
      }
      const auto [entry, added] = positions.try_emplace(texts, table.rows.size());
      if (added) {
        texts.insert(texts.begin(), "");
        table.rows.push_back(std::move(texts));
      }
      std::string& targets = table.rows[entry->second].front();
      targets = joined({targets, column_name(analysis, sides)}, ", ");
    }
  }
  return {.title = "Change of " + std::string(topic),
          .tables = {without_empty_columns(table)},
          .weight = changed ? Weight::Essential : Weight::Background};
}

}  // namespace twintick::report
