#include "core/analysis/ratio.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/analysis/order.h"
#include "core/analysis/summary.h"

namespace twintick::analysis {
namespace {

/// With fewer on one side, the other side's spread would stand in for a spread never seen.
constexpr std::size_t min_unpaired_rounds = 4;

/// A sample of zero ticks is kept: it ranks as an extreme, and never gives NaN.
double quotient(double dividend, double divisor) {
  if (divisor == 0) {
    return dividend == 0 ? 1 : std::numeric_limits<double>::infinity();
  }
  return dividend / divisor;
}

double round_ratio(const model::Round& dividend, const model::Round& divisor, Average average) {
  if (average == Average::Mean || is_spanned(dividend) || is_spanned(divisor)) {
    return quotient(average_of(dividend, average), average_of(divisor, average));
  }
  std::vector<double> ratios(std::min(dividend.samples.size(), divisor.samples.size()));
  for (std::size_t i = 0; i < ratios.size(); ++i) {
    ratios[i] =
        quotient(dividend.samples[i].ns_per_iteration(), divisor.samples[i].ns_per_iteration());
  }
  return median(std::move(ratios));
}

/// Merges neighbouring rounds when there are more than the exact test can take.
std::vector<double> block_medians(const model::Measurement& measurement, Average average) {
  const std::vector<double> rounds = round_averages(measurement, average);
  const std::size_t count = std::min(rounds.size(), max_rank_sum_side);
  const auto start = [&](std::size_t block) {
    return rounds.begin() + static_cast<std::ptrdiff_t>(block * rounds.size() / count);
  };
  std::vector<double> blocks(count);
  for (std::size_t block = 0; block < count; ++block) {
    blocks[block] = median({start(block), start(block + 1)});
  }
  return blocks;
}

}  // namespace

std::optional<Ratio> Evidence::ratio() const {
  if (ascending.empty()) {
    return std::nullopt;
  }
  Ratio result{.value = median(ascending), .interval = {}, .paired = paired, .rounds = rounds};
  if (!std::isfinite(result.value)) {
    return std::nullopt;
  }
  const std::size_t rank = tail_size(below_truth, 0.025);
  if (rank > 0 && std::isfinite(ascending[ascending.size() - rank])) {
    result.interval = Interval{ascending[rank - 1], ascending[ascending.size() - rank]};
  }
  return result;
}

double Evidence::p_above(double threshold) const {
  const auto not_above = std::ranges::upper_bound(ascending, threshold) - ascending.begin();
  return below_truth[static_cast<std::size_t>(not_above)];
}

Evidence paired_evidence(const model::Measurement& dividend, const model::Measurement& divisor,
                         RoundRange range, Average average) {
  std::map<std::uint32_t, const model::Round*> partners;
  for (const model::Round& round : divisor.rounds) {
    if (range.holds(round)) {
      partners.emplace(round.index, &round);
    }
  }
  std::vector<double> ratios;
  for (const model::Round& round : dividend.rounds) {
    if (const auto partner = partners.find(round.index); partner != partners.end()) {
      ratios.push_back(round_ratio(round, *partner->second, average));
    }
  }
  const std::size_t rounds = ratios.size();
  return {sorted(std::move(ratios)), binomial(rounds), true, rounds};
}

Evidence unpaired_evidence(const model::Measurement& dividend, const model::Measurement& divisor,
                           Average average) {
  const std::vector<double> above = block_medians(dividend, average);
  const std::vector<double> below = block_medians(divisor, average);
  std::vector<double> ratios;
  for (const double top : above) {
    for (const double bottom : below) {
      ratios.push_back(quotient(top, bottom));
    }
  }
  const std::size_t rounds = std::min(dividend.rounds.size(), divisor.rounds.size());
  Cumulative distribution = rounds < min_unpaired_rounds ? Cumulative(ratios.size() + 1, 1.0)
                                                         : rank_sum(above.size(), below.size());
  return {sorted(std::move(ratios)), std::move(distribution), false, rounds};
}

bool sampled_in_lock_step(const model::Target& one, const model::Target& other) {
  return !one.pairing.empty() && one.pairing == other.pairing;
}

}  // namespace twintick::analysis
