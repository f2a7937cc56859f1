#include "core/report/sections.h"

#include <algorithm>
#include <map>

#include "core/report/complexity.h"
#include "text/format.h"

namespace twintick::report {
namespace {

using analysis::Analysis;

char letter(std::size_t group) {
  return static_cast<char>('a' + group);
}

/// Each reason once, with the rows that give it.
Section reasons_section(const Analysis& analysis, model::Status status, const char* title,
                        std::size_t most_named) {
  std::map<std::string_view, std::size_t> positions;
  std::vector<std::pair<std::string_view, std::vector<Place>>> reasons;
  for (std::size_t row = 0; row < analysis.cells.x_size(); ++row) {
    for (std::size_t column = 0; column < analysis.cells.y_size(); ++column) {
      const analysis::Cell& cell = analysis.cells(row, column);
      if (cell.status == status && cell.measurement != nullptr) {
        const auto [entry, added] = positions.try_emplace(cell.message, reasons.size());
        if (added) {
          reasons.emplace_back().first = cell.message;
        }
        reasons[entry->second].second.push_back({row, column});
      }
    }
  }
  Section section{title};
  for (const auto& [reason, places] : reasons) {
    section.items.push_back({text::format("{}: {}", places_text(analysis, places, most_named),
                                          reason.empty() ? "no reason given" : reason)});
  }
  return section;
}

Section warnings_section(const Analysis& analysis) {
  Section section{"Warnings"};
  for (const WarningGroup& group : group_warnings(analysis)) {
    const analysis::WarningText text = describe(group.warning);
    section.items.push_back(
        {text::format("!{} {}: {}", letter(section.items.size()), text.id, group.where),
         {std::string(text.message), std::string(text.remedy)}});
  }
  return section;
}

Section notes_section(const model::Results& results) {
  Section section{"Notes"};
  for (const std::string& note : run_notes(results)) {
    section.items.push_back({note});
  }
  return section;
}

std::vector<Section> without_empty(std::vector<Section> sections) {
  for (Section& section : sections) {
    std::erase_if(section.tables, [](const Table& table) { return table.rows.empty(); });
  }
  std::erase_if(sections, [](const Section& s) { return s.tables.empty() && s.items.empty(); });
  return sections;
}

}  // namespace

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

std::vector<Section> closing_sections(const Analysis& analysis, const Scale& scale) {
  const analysis::Footprints footprints(analysis);
  std::vector<Section> sections{complexity_section(analysis),
                                size_change_section(analysis, footprints),
                                footprint_section(analysis, footprints)};
  if (!analysis.results->comparison) {
    constexpr std::size_t most_skips_named = 8;
    sections.push_back(throughput_section(analysis));
    sections.push_back(counters_section(analysis, scale));
    sections.push_back(first_iteration_section(analysis));
    sections.push_back(cold_section(analysis));
    sections.push_back(
        reasons_section(analysis, model::Status::Skipped, "Skipped", most_skips_named));
    sections.push_back(
        reasons_section(analysis, model::Status::Error, "Errors", analysis.cells.x_size()));
  }
  sections.push_back(provenance_section(*analysis.results));
  sections.push_back(warnings_section(analysis));
  sections.push_back(notes_section(*analysis.results));
  return without_empty(std::move(sections));
}

std::vector<Section> report_sections(const Analysis& analysis, const Scale& scale) {
  std::vector<Section> sections{concerns_section(analysis), targets_section(*analysis.results)};
  if (analysis.results->comparison) {
    sections.push_back(counter_changes_section(analysis, scale));
    sections.push_back(verdicts_section(analysis));
    sections.push_back(means_section(analysis));
  } else {
    sections.push_back(times_section(analysis));
    sections.push_back(machines_section(analysis));
  }
  std::ranges::move(closing_sections(analysis, scale), std::back_inserter(sections));
  return without_empty(std::move(sections));
}

}  // namespace twintick::report
