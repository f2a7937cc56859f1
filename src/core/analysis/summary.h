#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/analysis/order.h"
#include "core/analysis/spikes.h"
#include "model/results.h"

namespace twintick::analysis {

/// One benchmark on one target. Times are nanoseconds per iteration. Every figure is finite.
struct Summary {
  std::size_t rounds = 0;
  std::size_t samples = 0;
  /// What an iteration costs in the long run: the figure of every table. It is the median, unless
  /// the rounds were spanned.
  double time = 0;
  bool spanned = false;
  std::optional<Pauses> pauses;
  /// These are over the samples of all rounds, and so describe batch means.
  double min = 0;
  double p5 = 0;
  double p25 = 0;
  double median = 0;
  double p75 = 0;
  double p95 = 0;
  double p99 = 0;
  double max = 0;
  double mean = 0;
  /// As `time`, where every sample has one that frequent pauses have not spoilt.
  std::optional<double> cpu;
  /// The first calls in a fresh process, as many as make a span that the clock can resolve.
  std::optional<double> cold;
  std::optional<double> cold_over_warm;
  /// What the first iteration of a call takes, if that is far from the median.
  std::optional<double> first_iteration;
  std::optional<double> bytes_per_second;
  std::optional<double> items_per_second;
  std::string checksum;
};

struct Statistic {
  const char* name;
  double Summary::*ns;
};

/// The time, then those of the batch means.
inline constexpr auto statistics = std::to_array<Statistic>({{"time", &Summary::time},
                                                             {"min", &Summary::min},
                                                             {"p5", &Summary::p5},
                                                             {"p25", &Summary::p25},
                                                             {"median", &Summary::median},
                                                             {"p75", &Summary::p75},
                                                             {"p95", &Summary::p95},
                                                             {"p99", &Summary::p99},
                                                             {"max", &Summary::max},
                                                             {"mean", &Summary::mean}});

/// Absent unless it is finite.
std::optional<double> divide(std::optional<double> dividend, double divisor);

double iterations_of(const model::Round& round);

/// A shorter span of this round is largely the rounding of its clock.
double least_resolved_ns(const model::Round& round);

/// Of at least one round, each with a sample.
Summary summarise(std::span<const model::Round> rounds);

/// Its `time` alone.
double time_of(std::span<const model::Round> rounds);

/// Nanoseconds per iteration of each sample, in the order taken.
std::vector<double> times_of(std::span<const model::Round> rounds);
std::vector<double> times_of(const model::Round& round);

inline bool is_spanned(const model::Round& round) {
  return round.spanned != model::Spanned::No;
}

/// Of a spanned round, either one is its total time over its iterations.
double average_of(const model::Round& round, Average average);
std::vector<double> round_averages(const model::Measurement& measurement, Average average);

}  // namespace twintick::analysis
