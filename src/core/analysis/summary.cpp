#include "core/analysis/summary.h"

#include <algorithm>
#include <cmath>

#include "core/analysis/order.h"

namespace twintick::analysis {
namespace {

using Rounds = std::span<const model::Round>;

/// The median over the rounds that have a value.
template <typename Get>
std::optional<double> median_over(Rounds rounds, Get get) {
  std::vector<double> values;
  for (const model::Round& round : rounds) {
    if (const std::optional<double> value = get(round); value && std::isfinite(*value)) {
      values.push_back(*value);
    }
  }
  return values.empty() ? std::nullopt : std::optional(median(std::move(values)));
}

/// The first millisecond of timed work, or ten steps of a coarse clock. A first call of one
/// iteration alone would time the clock, not the code.
std::optional<double> cold_time(const model::Round& round) {
  if (round.warm_start) {
    return std::nullopt;
  }
  const double enough_ns = round.manual_time ? 0 : std::max(1e6, least_resolved_ns(round));
  double elapsed_ns = round.first_call_ns.value_or(0);
  double iterations = round.first_call_ns ? 1 : 0;
  const auto is_enough = [&] { return iterations > 0 && elapsed_ns >= enough_ns; };
  for (auto call = round.warmup.begin(); call != round.warmup.end() && !is_enough(); ++call) {
    elapsed_ns += call->elapsed_ns;
    iterations += static_cast<double>(call->iterations);
  }
  return is_enough() ? std::optional(elapsed_ns / iterations) : std::nullopt;
}

/// A single iteration is timed with the caches as set-up left them, which costs microseconds.
std::optional<double> unusual_first_iteration(Rounds rounds, double median_ns) {
  constexpr double factor = 2.5;
  const double noticeable_ns = std::max(10e3, 10 * rounds.front().clock_step_ns);
  const auto first_ns =
      median_over(rounds, [](const model::Round& round) { return round.first_iteration_ns; });
  const bool unusual = first_ns && std::abs(*first_ns - median_ns) > noticeable_ns &&
                       model::bias_of(*first_ns, median_ns, factor) != model::Bias::None;
  return unusual ? first_ns : std::nullopt;
}

/// The CPU clock takes about a microsecond to read, and its readings at a pause include that.
bool cpu_time_is_sound(const model::Sample& sample) {
  constexpr double min_span_ns = 20e3;
  return sample.cpu_ns && sample.elapsed_ns >= min_span_ns * static_cast<double>(sample.pauses);
}

template <typename TimeOf>
double total_over_iterations(const model::Round& round, TimeOf time_of) {
  double total_ns = 0;
  for (const model::Sample& sample : round.samples) {
    total_ns += time_of(sample);
  }
  return total_ns / iterations_of(round);
}

/// A median still ignores the machine's own pauses: they fall on few samples, or on few rounds.
/// That of samples is a nearest rank, like the percentiles beside it.
template <typename TimeOf>
double long_run_time(Rounds rounds, TimeOf time_of) {
  const bool spanned = std::ranges::all_of(rounds, is_spanned);
  std::vector<double> times;
  for (const model::Round& round : rounds) {
    if (spanned) {
      times.push_back(total_over_iterations(round, time_of));
      continue;
    }
    for (const model::Sample& sample : round.samples) {
      times.push_back(time_of(sample) / static_cast<double>(sample.iterations));
    }
  }
  return spanned ? median(std::move(times)) : percentile(sorted(std::move(times)), 50);
}

double elapsed_of(const model::Sample& sample) {
  return sample.elapsed_ns;
}

std::optional<double> cpu_time(Rounds rounds) {
  for (const model::Round& round : rounds) {
    if (!std::ranges::all_of(round.samples, cpu_time_is_sound)) {
      return std::nullopt;
    }
  }
  return long_run_time(rounds, [](const model::Sample& each) { return each.cpu_ns.value_or(0); });
}

}  // namespace

std::optional<double> divide(std::optional<double> dividend, double divisor) {
  if (!dividend || divisor == 0 || !std::isfinite(*dividend / divisor)) {
    return std::nullopt;
  }
  return *dividend / divisor + 0.0;  // Turns -0 into 0.
}

double iterations_of(const model::Round& round) {
  double iterations = 0;
  for (const model::Sample& sample : round.samples) {
    iterations += static_cast<double>(sample.iterations);
  }
  return iterations;
}

double least_resolved_ns(const model::Round& round) {
  return round.manual_time ? 0 : 10 * round.clock_step_ns;
}

Summary summarise(Rounds rounds) {
  const std::vector<double> times = sorted(times_of(rounds));
  Summary summary;
  summary.rounds = rounds.size();
  summary.samples = times.size();
  summary.time = time_of(rounds);
  summary.spanned = std::ranges::all_of(rounds, is_spanned);
  summary.pauses = pauses_in(rounds);
  summary.min = times.front();
  summary.p5 = percentile(times, 5);
  summary.p25 = percentile(times, 25);
  summary.median = percentile(times, 50);
  summary.p75 = percentile(times, 75);
  summary.p95 = percentile(times, 95);
  summary.p99 = percentile(times, 99);
  summary.max = times.back();
  summary.mean = std::clamp(mean(times), summary.min, summary.max);
  summary.cpu = cpu_time(rounds);
  summary.cold = median_over(rounds, cold_time);
  summary.cold_over_warm = divide(summary.cold, summary.median);
  summary.first_iteration = unusual_first_iteration(rounds, summary.median);

  const double seconds = summary.time / 1e9;
  summary.bytes_per_second = divide(
      median_over(rounds, [](const model::Round& r) { return r.bytes_per_iteration; }), seconds);
  summary.items_per_second = divide(
      median_over(rounds, [](const model::Round& r) { return r.items_per_iteration; }), seconds);
  const auto summed =
      std::ranges::find_if(rounds, [](const model::Round& r) { return !r.checksum.empty(); });
  summary.checksum = summed == rounds.end() ? "" : summed->checksum;
  return summary;
}

std::vector<double> times_of(Rounds rounds) {
  std::vector<double> times;
  for (const model::Round& round : rounds) {
    for (const model::Sample& sample : round.samples) {
      times.push_back(sample.ns_per_iteration());
    }
  }
  return times;
}

std::vector<double> times_of(const model::Round& round) {
  return times_of(Rounds(&round, 1));
}

double time_of(Rounds rounds) {
  return long_run_time(rounds, elapsed_of);
}

double average_of(const model::Round& round, Average average) {
  return average == Average::Mean && !is_spanned(round) ? mean(times_of(round))
                                                        : time_of(Rounds(&round, 1));
}

std::vector<double> round_averages(const model::Measurement& measurement, Average average) {
  std::vector<double> averages;
  averages.reserve(measurement.rounds.size());
  for (const model::Round& round : measurement.rounds) {
    averages.push_back(average_of(round, average));
  }
  return averages;
}

}  // namespace twintick::analysis
