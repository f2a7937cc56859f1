#include "core/figures/figure.h"

#include <algorithm>
#include <cmath>

namespace twintick::figures {

// Each is in the file of its name.
std::vector<Figure> size();
std::vector<Figure> startup();
std::vector<Figure> memory();
std::vector<Figure> warm_up();
std::vector<Figure> counters();
std::vector<Figure> allocations();

std::span<const Figure> all() {
  static const std::vector<Figure> table = [] {
    std::vector<Figure> figures;
    for (const auto declare : {size, startup, memory, warm_up, counters, allocations}) {
      std::ranges::copy(declare(), std::back_inserter(figures));
    }
    return figures;
  }();
  return table;
}

std::vector<const Check*> checks() {
  std::vector<const Check*> found;
  for (const Figure& figure : all()) {
    if (figure.check != nullptr && std::ranges::count(found, figure.check) == 0) {
      found.push_back(figure.check);
    }
  }
  return found;
}

std::vector<Reading> read_from_build(const Figure& figure, const Source& source) {
  const std::vector<model::BuildFigure>& stored = source.module->figures;
  const auto found = std::ranges::find(stored, figure.name, &model::BuildFigure::name);
  return found == stored.end() ? std::vector<Reading>{} : std::vector{Reading{{}, {found->value}}};
}

Separation::Separation(const Reading& one, const Reading& other) {
  const auto [low, high] = std::ranges::minmax(one.values);
  const auto [other_low, other_high] = std::ranges::minmax(other.values);
  gap = std::max(other_low - high, low - other_high);
  spread = std::max(high - low, other_high - other_low);
  size = std::max({-low, high, -other_low, other_high});
  repeated = one.values.size() > 1 && other.values.size() > 1;
  whole = spread == 0 && low == std::floor(low) && other_low == std::floor(other_low);
}

}  // namespace twintick::figures
