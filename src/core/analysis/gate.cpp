#include "core/analysis/gate.h"

#include <algorithm>

#include "core/analysis/rank_tests.h"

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

/// A slowdown of one and a half margins could look like this, and would need more than the usual
/// rounds to be confirmed.
bool is_close(const Ratio& ratio, double margin) {
  const auto& interval = ratio.interval;
  return interval && ratio.value > 1 + margin / 2 && interval->high > 1 + margin &&
         interval->low < 1 + 1.5 * margin && interval->high - interval->low > margin / 2;
}

}  // namespace

double share_of_run(const std::optional<model::Shards>& shards) {
  return shards ? static_cast<double>(shards->numbers.size()) / shards->count : 1;
}

Screening screen(const model::Measurement& old_side, const model::Measurement& new_side,
                 const model::Comparison& comparison) {
  if (old_side.status != model::Status::Ok || new_side.status != model::Status::Ok) {
    return {};
  }
  const auto ratio_of = [&](Average average) {
    return paired_evidence(new_side, old_side, {0, comparison.screening_rounds}, average).ratio();
  };
  const double limit = 1 + comparison.margin;
  // The estimate makes a suspect, not its interval: a false one only costs time.
  const auto by_median = ratio_of(Average::Median);
  if (!by_median) {
    return {};
  }
  const Screening usual{Average::Median, by_median->value > limit,
                        is_close(*by_median, comparison.margin)};
  const auto by_mean = ratio_of(Average::Mean);
  if (usual.suspect || !by_mean || !by_mean->interval) {
    return usual;
  }
  const bool slower = by_mean->interval->low > limit;
  const bool faster = by_mean->interval->high < 1 / limit && by_median->value >= 1 / limit;
  return slower || faster ? Screening{Average::Mean, slower} : usual;
}

// Where screening spoke against a slowdown, it takes twice the evidence. And each look is another
// chance of a false alarm.
double p_regressed(const Evidence& fresh, const Screening& screening,
                   const model::Comparison& comparison) {
  const double chances = (screening.suspect ? 1 : 2) * (screening.close ? comparison.looks : 1);
  return std::min(fresh.p_above(1 + comparison.margin) * chances, 1.0);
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
