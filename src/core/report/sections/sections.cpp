#include "core/report/sections/sections.h"

#include <algorithm>
#include <map>

#include "core/report/sections/complexity.h"
#include "core/report/sections/explanation.h"
#include "text/format.h"

namespace twintick::report {
namespace {

using analysis::Analysis;

char letter(std::size_t group) {
  return static_cast<char>('a' + group);
}

/// Each reason once, with the rows that give it.
std::vector<Item> reasons_for(const Analysis& analysis, model::Status status,
                              std::size_t most_named) {
  std::map<std::string_view, std::size_t> positions;
  std::vector<std::pair<std::string_view, std::vector<Place>>> reasons;
  for (const analysis::Cell& cell : analysis.cells) {
    if (cell.status == status && cell.measurement != nullptr) {
      const auto [entry, added] = positions.try_emplace(cell.message, reasons.size());
      if (added) {
        reasons.emplace_back().first = cell.message;
      }
      reasons[entry->second].second.push_back({cell.row, cell.column});
    }
  }
  std::vector<Item> items;
  items.reserve(reasons.size());
  for (const auto& [reason, places] : reasons) {
    items.push_back({text::format("{}: {}", places_text(analysis, places, most_named),
                                  reason.empty() ? "no reason given" : reason),
                     {},
                     status == model::Status::Error ? Tone::Bad : Tone::Plain});
  }
  return items;
}

Section skipped_section(const Analysis& analysis) {
  constexpr std::size_t most_named = 8;
  return {.title = "Skipped",
          .items = reasons_for(analysis, model::Status::Skipped, most_named),
          .weight = Weight::Useful};
}

Section errors_section(const Analysis& analysis) {
  return {.title = "Errors",
          .items = reasons_for(analysis, model::Status::Error, analysis.cells.x_size())};
}

Section notes_section(const model::Results& results) {
  Section section{"Notes"};
  for (const std::string& note : run_notes(results)) {
    section.items.push_back({note});
  }
  return section;
}

}  // namespace

Table without_columns(const Table& table, const std::vector<std::size_t>& dropped,
                      std::string lacks) {
  Table result{.columns = {},
               .rows = std::vector<Row>(table.rows.size()),
               .keys = table.keys,
               .lacks = std::move(lacks)};
  for (std::size_t column = 0; column < table.columns.size(); ++column) {
    if (std::ranges::count(dropped, column) > 0) {
      continue;
    }
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
      result.rows[row].push_back(column < table.rows[row].size() ? table.rows[row][column] : "");
      if (const auto tone = table.tones.find({row, column}); tone != table.tones.end()) {
        result.tones[{row, result.columns.size()}] = tone->second;
      }
    }
    result.columns.push_back(table.columns[column]);
  }
  return result;
}

std::vector<Section> without_empty(std::vector<Section> sections) {
  for (Section& section : sections) {
    std::erase_if(section.tables, [](const Table& table) { return table.rows.empty(); });
  }
  std::erase_if(sections, [](const Section& s) { return s.tables.empty() && s.items.empty(); });
  return sections;
}

std::vector<Item> method_items(const Analysis& analysis, Length length) {
  std::vector<Item> items;
  for (std::string& note : method_notes(analysis, length)) {
    items.push_back({std::move(note), {}, Tone::Faint});
  }
  return items;
}

Section warnings_section(const Analysis& analysis, Length length) {
  Section section{length == Length::Whole ? "Warnings" : ""};
  for (const WarningGroup& group : group_warnings(analysis, length)) {
    const analysis::WarningText about = describe(group.warning);
    Item item{text::format("!{} {}: {}", letter(section.items.size()), about.id, group.where),
              {},
              Tone::Warning};
    if (length == Length::Whole) {
      item.below = {std::string(about.message), std::string(about.remedy)};
    } else {
      item.text += text::format(". {}", about.message);
    }
    section.items.push_back(std::move(item));
  }
  return section;
}

model::Grid<std::string> warning_marks(const Analysis& analysis) {
  model::Grid<std::string> marks(analysis.cells.x_size(), analysis.cells.y_size());
  const std::vector<WarningGroup> groups = group_warnings(analysis);
  for (std::size_t group = 0; group < groups.size(); ++group) {
    for (const Place place : groups[group].places) {
      // A mark on every row would single out none.
      if (!groups[group].whole_column[place.column]) {
        std::string& mark = marks(place.row, place.column);
        mark += mark.empty() ? "!" : "";
        mark += letter(group);
      }
    }
  }
  return marks;
}

std::vector<Section> answer_sections(const Analysis& analysis, Length length) {
  std::vector<Section> sections{machines_section(analysis),
                                analysis.results->comparison ? verdicts_section(analysis, length)
                                                             : times_section(analysis, length),
                                overall_section(analysis)};
  if (length == Length::Brief) {
    sections.back().title.clear();
  }
  std::ranges::move(explanation_sections(analysis), std::back_inserter(sections));
  return without_empty(std::move(sections));
}

std::vector<Section> detail_sections(const Analysis& analysis, const Scale& scale) {
  std::vector<Section> sections{rare_work_section(analysis), complexity_section(analysis)};
  for (const std::string_view topic : changing_topics()) {
    sections.push_back(suite_changes_section(analysis, topic));
  }
  sections.push_back(suites_section(analysis));
  if (analysis.results->comparison) {
    sections.push_back(row_figures_section(analysis, scale));
  } else {
    sections.push_back(throughput_section(analysis));
    sections.push_back(row_figures_section(analysis, scale));
    sections.push_back(first_iteration_section(analysis));
    sections.push_back(cold_section(analysis));
    sections.push_back(skipped_section(analysis));
    sections.push_back(errors_section(analysis));
  }
  sections.push_back(notes_section(*analysis.results));
  return without_empty(std::move(sections));
}

std::vector<Section> closing_sections(const Analysis& analysis, const Scale& scale) {
  std::vector<Section> sections = detail_sections(analysis, scale);
  sections.push_back(provenance_section(*analysis.results));
  sections.push_back(warnings_section(analysis, Length::Whole));
  return without_empty(std::move(sections));
}

std::vector<Section> report_sections(const Analysis& analysis, const Scale& scale) {
  std::vector<Section> sections{concerns_section(analysis), targets_section(*analysis.results)};
  std::ranges::move(answer_sections(analysis, Length::Whole), std::back_inserter(sections));
  std::ranges::move(closing_sections(analysis, scale), std::back_inserter(sections));
  return without_empty(std::move(sections));
}

}  // namespace twintick::report
