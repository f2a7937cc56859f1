#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "core/analysis/footprint.h"
#include "core/report/sections/sections.h"
#include "core/report/text/unicode.h"
#include "text/format.h"

namespace twintick::report {
namespace {

using analysis::Analysis;
using analysis::Footprint;
using analysis::footprint_figures;
using analysis::FootprintFigure;

struct SizeWording {
  const char* standing;
  const char* sizes;
  const char* beaten;
};

constexpr SizeWording whole_sizes{
    "on time and size",
    "Shipped is the module and its script, or the program and its libraries, with the runner; "
    "compressed is that under gzip. Code leaves out symbols, debugging information and padding.",
    "no larger, or as fast and clearly smaller."};
constexpr SizeWording added_sizes{
    "on time and code",
    "Code is what the suite adds to an empty one in the same build; compressed is that under gzip.",
    "has no more code."};

constexpr std::array compared_sizes{analysis::code_size, analysis::compressed_size};

std::string standing_text(const Analysis& analysis, const Footprint& footprint) {
  std::vector<std::string> labels;
  labels.reserve(footprint.beaten_by.size());
  for (const std::size_t column : footprint.beaten_by) {
    labels.push_back(analysis.results->targets[column].build);
  }
  return labels.empty() ? "unbeaten" : "beaten by " + joined(labels, ", ");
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
std::string size_change_text(double old_bytes, double new_bytes) {
  if (old_bytes == new_bytes) {
    return "none";
  }
  return joined({(new_bytes > old_bytes ? "+" : "") + bytes_text(new_bytes - old_bytes),
                 old_bytes > 0 ? '(' + change_text(new_bytes / old_bytes) + ')' : ""},
                " ");
}

/// Empty unless both sides know a size.
Row size_changes(const Footprint& old_side, const Footprint& new_side) {
  Row row{module_name(*new_side.module)};
  for (const std::size_t figure : compared_sizes) {
    const auto& before = old_side.figures[figure];
    const auto& now = new_side.figures[figure];
    if (!before || !now) {
      return {};
    }
    row.insert(row.end(), {bytes_text(*before), bytes_text(*now), size_change_text(*before, *now)});
  }
  return row;
}

}  // namespace

std::string module_name(const model::Module& module) {
  return joined({module.suite, module.variant == "native" ? "" : module.variant}, ".");
}

Section footprint_section(const Analysis& analysis, const analysis::Footprints& footprints) {
  Table table{{{"target"}, {"suite"}}, {}, 2};
  for (const FootprintFigure& figure : footprint_figures()) {
    table.columns.push_back({std::string(figure.title), Align::Right});
  }
  const SizeWording& wording = footprints.whole() ? whole_sizes : added_sizes;
  table.columns.insert(table.columns.end(), {{"time", Align::Right}, {wording.standing}});
  bool sized = false;
  bool weighed = false;
  for (const Footprint& footprint : footprints.all()) {
    Row& row = table.rows.emplace_back(
        Row{analysis.results->targets[footprint.column].name, module_name(*footprint.module)});
    for (std::size_t figure = 0; figure < footprint.figures.size(); ++figure) {
      const std::optional<double>& value = footprint.figures[figure];
      const bool is_time = footprint_figures()[figure].kind == FootprintFigure::Kind::Time;
      // That file is a part of what is shipped.
      const bool covered =
          figure == analysis::file_size && footprint.figures[analysis::shipped_size];
      row.push_back(!value || covered ? "" : is_time ? time_text(value) : bytes_text(*value));
    }
    row.push_back(footprint.time ? ratio_text(*footprint.time) : "");
    row.push_back(footprint.first_build ? standing_text(analysis, footprint) : "");
    sized = sized || footprint.figures[footprints.weighed_size()];
    weighed = weighed || footprint.first_build;
  }
  Section section{.title = "Size, start-up and memory",
                  .tables = {without_empty_columns(table)},
                  .weight = has_builds(*analysis.results) ? Weight::Essential : Weight::Background};
  if (sized) {
    section.items.push_back({wording.sizes});
  }
  if (weighed) {
    section.items.push_back(
        {text::format("Time is the geometric mean of the ratios to the target's first build. A "
                      "build is beaten by one that is clearly faster and {}",
                      wording.beaten)});
  }
  return section;
}

Section size_change_section(const Analysis& analysis, const analysis::Footprints& footprints) {
  Table table{{{"target"}, {"suite"}}, {}, 2};
  for (const std::size_t figure : compared_sizes) {
    const std::string title(footprint_figures()[figure].title);
    table.columns.insert(
        table.columns.end(),
        {{"old " + title, Align::Right}, {"new", Align::Right}, {"change", Align::Right}});
  }
  // The sides may name their suites differently, and the wasm targets share their sizes.
  std::set<std::pair<const Footprint*, const Footprint*>> seen;
  std::map<Row, std::size_t> positions;
  bool changed = false;
  for (std::size_t sides = 0; sides < analysis.compared.size(); ++sides) {
    for (std::size_t row = 0; row < analysis.cells.x_size(); ++row) {
      const Footprint* old_side = footprints.of(row, analysis.compared[sides].old_side);
      const Footprint* new_side = footprints.of(row, analysis.compared[sides].new_side);
      const bool is_new_pair =
          old_side != nullptr && new_side != nullptr && seen.emplace(old_side, new_side).second;
      Row texts = is_new_pair ? size_changes(*old_side, *new_side) : Row{};
      if (texts.empty()) {
        continue;
      }
      for (const std::size_t figure : {analysis::code_size, analysis::shipped_size}) {
        changed = changed || old_side->figures[figure] != new_side->figures[figure];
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
  return {.title = "Change of size",
          .tables = {std::move(table)},
          .weight = changed ? Weight::Essential : Weight::Background};
}

}  // namespace twintick::report
