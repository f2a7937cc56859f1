#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "core/analysis/analysis.h"

// What a suite costs in one column beside its time, and which builds are worth having.

namespace twintick::analysis {

/// One module in one column.
struct Footprint {
  std::size_t column = 0;
  const model::Module* module = nullptr;
  /// The benchmarks that it ran, rising.
  std::vector<std::size_t> rows = {};
  /// One for each of `footprint_figures()`.
  std::vector<std::optional<double>> figures = {};
  /// Where a target ran several builds of the module: the first one's position in the list, and
  /// the geometric mean of this one's times over its times.
  std::optional<std::size_t> first_build = {};
  std::optional<double> time = {};
  /// The columns of the builds that are clearly faster and no larger, or as fast and ship less.
  std::vector<std::size_t> beaten_by = {};
};

struct FootprintFigure {
  enum class Kind { Size, Time };

  /// Its CSV column, and its name in `model::Module::figures` if a build measures it.
  std::string_view name;
  std::string_view title;
  Kind kind = Kind::Size;
  /// Null if a build measures it.
  std::optional<double> (*derive)(const Analysis&, const Footprint&) = nullptr;
};

/// Every format shows these, in this order.
std::span<const FootprintFigure> footprint_figures();
/// Positions among them.
inline constexpr std::size_t code_size = 0;
inline constexpr std::size_t shipped_size = 1;
inline constexpr std::size_t compressed_size = 2;
inline constexpr std::size_t file_size = 3;

class Footprints {
 public:
  explicit Footprints(const Analysis& analysis);

  /// By column.
  [[nodiscard]] const std::vector<Footprint>& all() const { return all_; }
  /// Whether the sizes are those of whole programs. Before 0.3.0 a build measured no shipped size,
  /// and gave the others less those of an empty suite.
  [[nodiscard]] bool whole() const { return whole_; }
  /// The position of the size that builds are weighed by.
  [[nodiscard]] std::size_t weighed_size() const { return whole_ ? shipped_size : code_size; }
  /// Null if the results do not say what ran that cell.
  [[nodiscard]] const Footprint* of(std::size_t row, std::size_t column) const;
  /// As `Footprint::figures`, for one benchmark alone.
  [[nodiscard]] std::vector<std::optional<double>> figures_of_cell(std::size_t row,
                                                                   std::size_t column) const;

 private:
  [[nodiscard]] std::vector<std::optional<double>> figures_of(const Footprint& footprint) const;

  const Analysis& analysis_;
  bool whole_ = false;
  std::vector<Footprint> all_;
  model::Grid<std::optional<std::size_t>> positions_;
};

}  // namespace twintick::analysis
