#include "core/analysis/spikes.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

#include "core/analysis/summary.h"

namespace twintick::analysis {
namespace {

/// A slow stretch of more than twice this many batches is a level of its own.
constexpr std::size_t max_reach = 24;
/// Lower spikes are a batch's everyday jitter.
constexpr double least_height = 1.15;
constexpr double tall_height = 2.1;
constexpr double most_with_pauses = 0.8;

/// For each value, the first by `before` among those within `reach` of it.
template <typename Before>
std::vector<double> extremes(const std::vector<double>& values, std::size_t reach, Before before) {
  std::vector<double> found(values.size());
  for (std::size_t at = 0; at < values.size(); ++at) {
    const std::size_t first = at - std::min(at, reach);
    const std::size_t end = std::min(at + reach + 1, values.size());
    found[at] = *std::ranges::min_element(std::span(values).subspan(first, end - first), before);
  }
  return found;
}

/// The highest floor that lies under a whole neighbourhood: it follows a step and ignores a peak.
/// The floor goes on beyond the ends, so that a slow start is a step too.
std::vector<double> levels_of(std::vector<double> times) {
  const std::size_t reach = std::clamp<std::size_t>(times.size() / 4, 1, max_reach);
  times.insert(times.begin(), reach, times.front());
  std::vector<double> levels = extremes(extremes(times, reach, std::less{}), reach, std::greater{});
  levels.erase(levels.begin(), levels.begin() + static_cast<std::ptrdiff_t>(reach));
  return levels;
}

/// With a period it is known how many there are, which keeps the machine's own pauses out.
std::vector<double> lengths_of_pauses(const Spikes& spikes, std::optional<double> periods) {
  const Spikes tall = spikes.tall();
  std::vector<double> lengths;
  for (const std::size_t batch :
       periods ? spikes.heaviest(spikes.excess_ns()) : tall.heaviest(tall.excess_ns() / 2)) {
    lengths.push_back(spikes.excess_at(batch));
  }
  if (periods) {
    lengths = sorted(std::move(lengths));
    std::ranges::reverse(lengths);
    lengths.resize(static_cast<std::size_t>(std::max(*periods, 1.0)));
    std::ranges::fill(lengths, median(lengths));
  }
  return lengths;
}

std::optional<Pauses> pauses_of(const model::Round& round) {
  const double iterations = iterations_of(round);
  const auto periods =
      round.period ? std::optional(std::round(iterations / *round.period)) : std::nullopt;
  // What most batches hold is part of their level.
  if (periods > most_with_pauses * static_cast<double>(round.samples.size())) {
    return std::nullopt;
  }
  const Spikes spikes(round.samples, Count::Elapsed);
  const std::vector<double> lengths = lengths_of_pauses(spikes, periods);
  const double paused_ns = std::accumulate(lengths.begin(), lengths.end(), 0.0);
  if (paused_ns <= least_rare_share / 2 * spikes.total_ns()) {
    return std::nullopt;
  }
  return Pauses{median(lengths), std::min(paused_ns / spikes.total_ns(), 1.0),
                round.period.value_or(iterations / static_cast<double>(lengths.size()))};
}

}  // namespace

double counted_ns(const model::Sample& sample, Count count) {
  return count == Count::Busy && sample.cpu_ns ? std::min(sample.elapsed_ns, *sample.cpu_ns)
                                               : sample.elapsed_ns;
}

Spikes::Spikes(std::span<const model::Sample> batches, Count count) {
  std::vector<double> times;
  for (const model::Sample& batch : batches) {
    times.push_back(counted_ns(batch, count) / static_cast<double>(batch.iterations));
    total_ns_ += counted_ns(batch, count);
  }
  const std::vector<double> levels = levels_of(times);
  for (std::size_t at = 0; at < times.size(); ++at) {
    const double height = heights_.emplace_back(levels[at] > 0 ? times[at] / levels[at] : 1);
    const auto iterations = static_cast<double>(batches[at].iterations);
    excess_ns_.push_back(height > least_height ? (times[at] - levels[at]) * iterations : 0);
  }
}

double Spikes::skew() const {
  return std::abs(mean(heights_) / percentile(sorted(heights_), 50) - 1);
}

Spikes Spikes::tall() const {
  Spikes kept = *this;
  for (std::size_t at = 0; at < heights_.size(); ++at) {
    kept.excess_ns_[at] = heights_[at] > tall_height ? excess_ns_[at] : 0;
  }
  return kept;
}

double Spikes::excess_ns() const {
  return std::accumulate(excess_ns_.begin(), excess_ns_.end(), 0.0);
}

double Spikes::excess_shared_with(const Spikes& other) const {
  double shared_ns = 0;
  for (std::size_t at = 0; at < std::min(excess_ns_.size(), other.excess_ns_.size()); ++at) {
    shared_ns += std::min(excess_ns_[at], other.excess_ns_[at]);
  }
  return shared_ns;
}

std::vector<std::size_t> Spikes::heaviest(double ns) const {
  const std::vector<double> ascending = sorted(excess_ns_);
  double least_ns = 0;
  for (auto next = ascending.rbegin(); next != ascending.rend() && *next > 0 && ns > 0; ++next) {
    least_ns = *next;
    ns -= *next;
  }
  std::vector<std::size_t> places;
  for (std::size_t at = 0; at < excess_ns_.size(); ++at) {
    if (excess_ns_[at] > least_ns / 2.5) {
      places.push_back(at);
    }
  }
  return places;
}

std::optional<Pauses> pauses_in(std::span<const model::Round> rounds) {
  std::vector<double> lengths;
  std::vector<double> shares;
  std::vector<double> spacings;
  for (const model::Round& round : rounds) {
    if (const auto found =
            round.spanned == model::Spanned::ForItself ? pauses_of(round) : std::nullopt) {
      lengths.push_back(found->ns);
      shares.push_back(found->share);
      spacings.push_back(found->every);
    }
  }
  if (2 * lengths.size() <= rounds.size()) {
    return std::nullopt;
  }
  return Pauses{median(lengths), median(shares), median(spacings)};
}

}  // namespace twintick::analysis
