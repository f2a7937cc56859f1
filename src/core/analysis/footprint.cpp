#include "core/analysis/footprint.h"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

#include "core/analysis/logarithm.h"
#include "core/analysis/order.h"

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

std::optional<double> file_bytes(const Analysis& /*analysis*/, const Footprint& footprint) {
  const auto bytes = static_cast<double>(footprint.module->bytes);
  return bytes > 0 ? std::optional(bytes) : std::nullopt;
}

std::optional<double> median_startup(const Analysis& /*analysis*/, const Footprint& footprint) {
  const std::vector<double>& times = footprint.module->startup_ns;
  return times.empty() ? std::nullopt : std::optional(median(times));
}

/// Rows share a process, so a row's own peak is the least of its rounds'.
std::optional<double> peak_memory(const Analysis& analysis, const Footprint& footprint) {
  std::optional<double> peak;
  for (const std::size_t row : footprint.rows) {
    std::optional<double> least;
    for (const model::Round& round : analysis.cells(row, footprint.column).measurement->rounds) {
      if (round.peak_memory_bytes) {
        const auto bytes = static_cast<double>(*round.peak_memory_bytes);
        least = std::min(least.value_or(bytes), bytes);
      }
    }
    peak = std::max(peak, least);
  }
  return peak;
}

using FigureKind = FootprintFigure::Kind;

constexpr auto declared_figures = std::to_array<FootprintFigure>({
    {"code_bytes", "code", FigureKind::Size},
    {"shipped_bytes", "shipped", FigureKind::Size},
    {"compressed_bytes", "compressed", FigureKind::Size},
    {"file_bytes", "whole file", FigureKind::Size, file_bytes},
    {"startup_ns", "start-up", FigureKind::Time, median_startup},
    {"peak_memory_bytes", "peak memory", FigureKind::Size, peak_memory},
});

std::optional<double> measured(const model::Module& module, const FootprintFigure& figure) {
  const auto found = std::ranges::find(module.figures, figure.name, &model::BuildFigure::name);
  return found == module.figures.end() ? std::nullopt : std::optional(found->value);
}

bool is_whole(const Footprint& footprint) {
  return measured(*footprint.module, declared_figures[shipped_size]).has_value();
}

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

bool beats(const Analysis& analysis, const Footprint& one, const Footprint& other,
           std::size_t weighed_size) {
  const double size = one.figures[weighed_size].value_or(0);
  const double other_size = other.figures[weighed_size].value_or(0);
  if (size > other_size) {
    return false;
  }
  const Standing standing = standing_of(analysis, one, other);
  const bool ships_less = weighed_size == shipped_size && size < other_size * clearly_smaller;
  return standing.clearly_ahead ||
         (ships_less && standing.keeps_up && !standing_of(analysis, other, one).clearly_ahead);
}

void weigh_builds(const Analysis& analysis, std::vector<Footprint>& all,
                  const std::vector<std::size_t>& rivals, std::size_t weighed_size) {
  for (const std::size_t position : rivals) {
    Footprint& own = all[position];
    own.first_build = rivals.front();
    own.time = standing_of(analysis, own, all[rivals.front()]).time;
    for (const std::size_t other : rivals) {
      if (other != position && beats(analysis, all[other], own, weighed_size)) {
        own.beaten_by.push_back(all[other].column);
      }
    }
  }
}

void find_rivals(const Analysis& analysis, std::vector<Footprint>& all, std::size_t weighed_size) {
  using Key = std::tuple<std::string_view, std::string_view, std::string_view>;
  std::map<Key, std::vector<std::size_t>> groups;
  for (std::size_t position = 0; position < all.size(); ++position) {
    const Footprint& each = all[position];
    const model::Target& target = analysis.results->targets[each.column];
    const auto timed = [&](std::size_t row) {
      return analysis.cells(row, each.column).summary.has_value();
    };
    if (!target.build.empty() && each.figures[weighed_size] &&
        std::ranges::any_of(each.rows, timed)) {
      groups[Key{target.runs_on, each.module->suite, each.module->variant}].push_back(position);
    }
  }
  for (const auto& [key, rivals] : groups) {
    if (rivals.size() > 1 && rivals.size() <= most_rival_builds) {
      weigh_builds(analysis, all, rivals, weighed_size);
    }
  }
}

}  // namespace

std::span<const FootprintFigure> footprint_figures() {
  return declared_figures;
}

Footprints::Footprints(const Analysis& analysis)
    : analysis_(analysis), positions_(analysis.cells.x_size(), analysis.cells.y_size()) {
  for (std::size_t column = 0; column < analysis.cells.y_size(); ++column) {
    const std::vector<model::Module>& modules = analysis.results->targets[column].modules;
    const std::size_t first = all_.size();
    for (const model::Module& module : modules) {
      all_.push_back({column, &module});
    }
    // Files from before 0.2.0 do not say, which leaves no doubt if there is only one.
    const std::size_t unsaid = modules.size() == 1 ? 0 : modules.size();
    for (std::size_t row = 0; row < analysis.cells.x_size(); ++row) {
      const model::Measurement* measurement = analysis.cells(row, column).measurement;
      if (measurement == nullptr || (!measurement->module && measurement->rounds.empty())) {
        continue;
      }
      const std::size_t module = measurement->module ? *measurement->module : unsaid;
      if (module < modules.size()) {
        positions_(row, column) = first + module;
        all_[first + module].rows.push_back(row);
      }
    }
  }
  whole_ = std::ranges::any_of(all_, is_whole);
  for (Footprint& footprint : all_) {
    footprint.figures = figures_of(footprint);
  }
  if (!analysis.results->comparison) {
    find_rivals(analysis, all_, weighed_size());
  }
}

std::vector<std::optional<double>> Footprints::figures_of(const Footprint& footprint) const {
  // Beside whole sizes, one of the other kind would pass for a far smaller program.
  const bool comparable = is_whole(footprint) == whole_;
  std::vector<std::optional<double>> figures;
  figures.reserve(declared_figures.size());
  for (const FootprintFigure& figure : declared_figures) {
    if (figure.derive != nullptr) {
      figures.push_back(figure.derive(analysis_, footprint));
    } else {
      figures.push_back(comparable ? measured(*footprint.module, figure) : std::nullopt);
    }
  }
  return figures;
}

const Footprint* Footprints::of(std::size_t row, std::size_t column) const {
  const std::optional<std::size_t>& position = positions_(row, column);
  return position ? &all_[*position] : nullptr;
}

std::vector<std::optional<double>> Footprints::figures_of_cell(std::size_t row,
                                                               std::size_t column) const {
  const Footprint* suite = of(row, column);
  return suite == nullptr ? std::vector<std::optional<double>>(declared_figures.size())
                          : figures_of({column, suite->module, {row}});
}

}  // namespace twintick::analysis
