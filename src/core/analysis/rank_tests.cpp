#include "core/analysis/rank_tests.h"

#include <algorithm>
#include <cassert>
#include <cstdint>
#include <numeric>

#include "core/analysis/order.h"

namespace twintick::analysis {
namespace {

Cumulative accumulate(std::vector<double> weights) {
  std::partial_sum(weights.begin(), weights.end(), weights.begin());
  const double total = weights.back();
  for (double& weight : weights) {
    weight /= total;
  }
  return weights;
}

}  // namespace

Cumulative binomial(std::size_t trials, double chance) {
  // Weights relative to the peak cannot overflow, however many trials there are.
  const auto peak = static_cast<std::size_t>(static_cast<double>(trials) * chance);
  const auto step = [&](std::size_t k) {
    return static_cast<double>(trials - k) / static_cast<double>(k + 1) * chance / (1 - chance);
  };
  std::vector<double> weights(trials + 1, 1.0);
  for (std::size_t k = peak; k < trials; ++k) {
    weights[k + 1] = weights[k] * step(k);
  }
  for (std::size_t k = peak; k > 0; --k) {
    weights[k - 1] = weights[k] / step(k - 1);
  }
  return accumulate(std::move(weights));
}

Cumulative rank_sum(std::size_t left, std::size_t right) {
  assert(left <= max_rank_sum_side && right <= max_rank_sum_side);
  // The counts are the coefficients of the product over i of (1 - q^(right + i)) / (1 - q^i).
  // Intermediate values may wrap; the final ones fit.
  std::vector<std::uint64_t> counts{1};
  counts.resize(left * right + 1);
  for (std::size_t i = 1; i <= left; ++i) {
    for (std::size_t k = counts.size() - 1; k >= right + i; --k) {
      counts[k] -= counts[k - right - i];
    }
    for (std::size_t k = i; k < counts.size(); ++k) {
      counts[k] += counts[k - i];
    }
  }
  return accumulate({counts.begin(), counts.end()});
}

std::size_t tail_size(const Cumulative& distribution, double level) {
  return static_cast<std::size_t>(std::ranges::upper_bound(distribution, level) -
                                  distribution.begin());
}

std::vector<bool> holm(const std::vector<double>& p_values, double level) {
  double largest_rejected = -1;
  std::size_t left = p_values.size();
  for (const double p : sorted(p_values)) {
    if (p * static_cast<double>(left--) > level) {
      break;
    }
    largest_rejected = p;
  }
  std::vector<bool> rejected;
  rejected.reserve(p_values.size());
  for (const double p : p_values) {
    rejected.push_back(p <= largest_rejected);
  }
  return rejected;
}

}  // namespace twintick::analysis
