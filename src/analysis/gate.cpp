#include "analysis/gate.h"

#include <algorithm>

#include "analysis/rank_tests.h"
#include "analysis/ratio.h"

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

}  // namespace

bool is_suspect(const model::Measurement& old_side, const model::Measurement& new_side,
                const model::Comparison& comparison) {
  if (old_side.status != model::Status::Ok || new_side.status != model::Status::Ok) {
    return false;
  }
  // The estimate decides, not its interval: a false suspect only costs time.
  const auto ratio = paired_evidence(new_side, old_side, {0, comparison.screening_rounds}).ratio();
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
