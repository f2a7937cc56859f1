#include "core/analysis/order.h"

#include <algorithm>
#include <numeric>

namespace twintick::analysis {

std::vector<double> sorted(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values;
}

double percentile(std::span<const double> ascending, std::uint32_t percent) {
  const std::uint64_t rank = (std::uint64_t{ascending.size()} * percent + 99) / 100;
  return ascending[static_cast<std::size_t>(std::max<std::uint64_t>(rank, 1) - 1)];
}

double median(std::vector<double> values) {
  values = sorted(std::move(values));
  const std::size_t middle = values.size() / 2;
  return values.size() % 2 == 1 ? values[middle] : values[middle - 1] / 2 + values[middle] / 2;
}

double mean(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

}  // namespace twintick::analysis
