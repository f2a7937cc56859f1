#include "core/analysis/footprint.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "core/analysis/logarithm.h"

namespace twintick::analysis {
namespace {

/// The layout of the same code moves its time by this much.
constexpr double clearly_faster = 0.98;
/// With too few rounds for an interval.
constexpr double clearly_faster_unsure = 0.9;
/// Padding and the order of code move a file's size by less.
constexpr double clearly_smaller = 0.98;
/// More than `--build` takes. Each is weighed against each.
constexpr std::size_t most_rival_builds = 32;

/// One build's times over another's, on the benchmarks that both have measured.
struct Standing {
  std::optional<double> time;
  bool clearly_ahead = false;
  /// Ahead, or behind by so little that only an interval could tell.
  bool keeps_up = false;
};

Standing standing_of(const Analysis& analysis, const Footprint& one, const Footprint& other) {
  std::vector<double> values;
  std::vector<double> bounds;
  bool lacks_rows = false;
  for (const std::size_t row : other.rows) {
    const Cell& cell = analysis.cells(row, one.column);
    const Cell& base = analysis.cells(row, other.column);
    lacks_rows = lacks_rows || (base.summary && !cell.summary);
    const auto ratio = cell.summary && base.summary
                           ? paired_evidence(*cell.measurement, *base.measurement).ratio()
                           : std::nullopt;
    if (ratio && ratio->value > 0) {
      values.push_back(ratio->value);
      bounds.push_back(ratio->interval ? ratio->interval->high / clearly_faster
                                       : ratio->value / clearly_faster_unsure);
    }
  }
  if (values.empty()) {
    return {};
  }
  const double time = geometric_mean(values);
  return {time, !lacks_rows && geometric_mean(bounds) < 1,
          !lacks_rows && time * clearly_faster_unsure <= 1};
}

bool beats(const Analysis& analysis, const Footprint& one, const Footprint& other) {
  const double size = *find_reading(one.readings, analysis.weighing->figure)->value;
  const double other_size = *find_reading(other.readings, analysis.weighing->figure)->value;
  if (size > other_size) {
    return false;
  }
  const Standing standing = standing_of(analysis, one, other);
  const bool ships_less = analysis.weighing->whole && size < other_size * clearly_smaller;
  return standing.clearly_ahead ||
         (ships_less && standing.keeps_up && !standing_of(analysis, other, one).clearly_ahead);
}

void weigh_builds(Analysis& analysis, const std::vector<std::size_t>& rivals) {
  std::vector<Footprint>& all = analysis.footprints;
  for (const std::size_t position : rivals) {
    Footprint& own = all[position];
    own.first_build = rivals.front();
    own.time = standing_of(analysis, own, all[rivals.front()]).time;
    for (const std::size_t other : rivals) {
      if (other != position && beats(analysis, all[other], own)) {
        own.beaten_by.push_back(all[other].column);
      }
    }
  }
}

void find_rivals(Analysis& analysis) {
  using Key = std::tuple<std::string_view, std::string_view, std::string_view>;
  std::map<Key, std::vector<std::size_t>> groups;
  for (std::size_t position = 0; position < analysis.footprints.size(); ++position) {
    const Footprint& each = analysis.footprints[position];
    const model::Target& target = analysis.results->targets[each.column];
    const auto timed = [&](std::size_t row) {
      return analysis.cells(row, each.column).summary.has_value();
    };
    if (!target.build.empty() &&
        find_reading(each.readings, analysis.weighing->figure) != nullptr &&
        std::ranges::any_of(each.rows, timed)) {
      groups[Key{target.runs_on, each.module->suite, each.module->variant}].push_back(position);
    }
  }
  for (const auto& [key, rivals] : groups) {
    if (rivals.size() > 1 && rivals.size() <= most_rival_builds) {
      weigh_builds(analysis, rivals);
    }
  }
}

/// Keeps the largest of what the processes of a suite have read.
void add_process_readings(Footprint& footprint, const Cell& cell) {
  for (const auto& reading : cell.readings) {
    if (reading->figure->scope != figures::Scope::Process) {
      continue;
    }
    const auto kept =
        std::ranges::find(footprint.readings, reading->figure, &figures::Reading::figure);
    if (kept == footprint.readings.end()) {
      footprint.readings.push_back(reading);
    } else if (reading->value > (*kept)->value) {
      *kept = reading;
    }
  }
}

void add_column(Analysis& analysis, std::size_t column) {
  const std::vector<model::Module>& modules = analysis.results->targets[column].modules;
  const std::size_t first = analysis.footprints.size();
  std::vector<Readings> of_modules;
  for (const model::Module& module : modules) {
    of_modules.push_back(readings_of(module, *analysis.weighing));
    analysis.footprints.push_back({column, &module, of_modules.back()});
  }
  // Files from before 0.2.0 do not say, which leaves no doubt if there is only one.
  const std::size_t unsaid = modules.size() == 1 ? 0 : modules.size();
  for (std::size_t row = 0; row < analysis.cells.x_size(); ++row) {
    Cell& cell = analysis.cells(row, column);
    const model::Measurement* measurement = cell.measurement;
    if (measurement == nullptr || (!measurement->module && measurement->rounds.empty())) {
      continue;
    }
    if (const std::size_t module = measurement->module ? *measurement->module : unsaid;
        module < modules.size()) {
      cell.footprint = first + module;
      analysis.footprints[first + module].rows.push_back(row);
      add_process_readings(analysis.footprints[first + module], cell);
      std::ranges::copy(of_modules[module], std::back_inserter(cell.readings));
    }
  }
}

}  // namespace

void add_footprints(Analysis& analysis) {
  analysis.weighing = &figures::weighing_of(*analysis.results);
  for (std::size_t column = 0; column < analysis.cells.y_size(); ++column) {
    add_column(analysis, column);
  }
  if (!analysis.results->comparison) {
    find_rivals(analysis);
  }
}

}  // namespace twintick::analysis
