#include "core/analysis/gate.h"

#include <algorithm>

#include "core/analysis/rank_tests.h"
#include "core/analysis/ratio.h"

namespace twintick::analysis {
namespace {

constexpr std::uint32_t min_confirming_rounds = 20;
/// With this many, Holm's method can still reject among a billion suspects.
constexpr std::uint32_t enough_confirming_rounds = 40;

/// The chance to confirm a slowdown that exceeds the margin in four rounds of five, as one of twice
/// the margin does on a noisy engine.
double power(std::uint32_t rounds, double level) {
  const std::size_t misses_allowed = tail_size(binomial(rounds), level);
  return misses_allowed == 0 ? 0 : binomial(rounds, 0.2)[misses_allowed - 1];
}

std::optional<Ratio> screened(const model::Measurement& old_side,
                              const model::Measurement& new_side,
                              const model::Comparison& comparison, Average average) {
  return paired_evidence(new_side, old_side, {0, comparison.screening_rounds}, average).ratio();
}

}  // namespace

Average average_to_judge(const model::Measurement& old_side, const model::Measurement& new_side,
                         const model::Comparison& comparison) {
  const double limit = 1 + comparison.margin;
  const auto by_median = screened(old_side, new_side, comparison, Average::Median);
  const auto by_mean = screened(old_side, new_side, comparison, Average::Mean);
  if (!by_median || by_median->value > limit || !by_mean || !by_mean->interval) {
    return Average::Median;
  }
  const bool slower = by_mean->interval->low > limit;
  const bool faster = by_mean->interval->high < 1 / limit && by_median->value >= 1 / limit;
  return slower || faster ? Average::Mean : Average::Median;
}

bool is_suspect(const model::Measurement& old_side, const model::Measurement& new_side,
                const model::Comparison& comparison) {
  if (old_side.status != model::Status::Ok || new_side.status != model::Status::Ok) {
    return false;
  }
  // The estimate decides, not its interval: a false suspect only costs time.
  const auto ratio =
      screened(old_side, new_side, comparison, average_to_judge(old_side, new_side, comparison));
  return ratio && ratio->value > 1 + comparison.margin;
}

std::uint32_t confirming_rounds(std::uint32_t screening_rounds, std::size_t suspects) {
  const double level = gate_level / static_cast<double>(std::max<std::size_t>(suspects, 1));
  std::uint32_t rounds = std::max(min_confirming_rounds, 2 * screening_rounds);
  while (rounds < enough_confirming_rounds && power(rounds, level) < 0.9) {
    ++rounds;
  }
  return rounds;
}

}  // namespace twintick::analysis
