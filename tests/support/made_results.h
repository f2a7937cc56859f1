#pragma once

#include <algorithm>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

#include "model/results.h"

// Results with known answers.

namespace twintick::test {

/// The standard's engine is the same everywhere; its distributions are not.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  std::size_t below(std::size_t end) { return static_cast<std::size_t>(engine_() % end); }
  double unit() { return static_cast<double>(engine_() >> 11U) * 0x1p-53; }
  bool chance(double p) { return unit() < p; }

 private:
  std::mt19937_64 engine_;
};

inline model::Round round_of(const std::vector<double>& ns, std::uint32_t index = 0) {
  constexpr std::uint64_t iterations = 1U << 20U;
  model::Round round;
  round.index = index;
  round.clock_step_ns = 10;
  round.samples.resize(ns.size());
  for (std::size_t i = 0; i < ns.size(); ++i) {
    round.samples[i].iterations = iterations;
    round.samples[i].elapsed_ns = ns[i] * iterations;
  }
  return round;
}

/// A round of ten equal samples for each time.
inline std::vector<model::Round> rounds_at(const std::vector<double>& ns) {
  std::vector<model::Round> rounds;
  rounds.reserve(ns.size());
  for (const double time : ns) {
    rounds.push_back(round_of(std::vector(10, time), static_cast<std::uint32_t>(rounds.size())));
  }
  return rounds;
}

inline std::vector<model::Round> steady(double ns, std::size_t rounds = 10) {
  return rounds_at(std::vector(rounds, ns));
}

/// Adds the benchmark and the target too, if they are new. All targets are in lock-step.
inline model::Measurement& add(model::Results& results, const std::string& benchmark,
                               const std::string& target, std::vector<model::Round> rounds) {
  if (std::ranges::count(results.benchmarks, benchmark, &model::Benchmark::name) == 0) {
    results.benchmarks.emplace_back().name = benchmark;
  }
  if (std::ranges::count(results.targets, target, &model::Target::name) == 0) {
    results.targets.push_back({target, "run", {}, {}});
  }
  results.measurements.push_back({benchmark, target, model::Status::Ok, "", "", true, {}});
  results.measurements.back().rounds = std::move(rounds);
  return results.measurements.back();
}

inline void add_failure(model::Results& results, const std::string& benchmark,
                        const std::string& target, model::Status status,
                        const std::string& message) {
  model::Measurement& measurement = add(results, benchmark, target, {});
  measurement.status = status;
  measurement.message = message;
}

inline void add_unregistered(model::Results& results, const std::string& benchmark,
                             const std::string& target) {
  add_failure(results, benchmark, target, model::Status::Skipped, "in any words");
  results.measurements.back().skip_reason = model::SkipReason::NotRegistered;
}

/// Compares the targets "old" and "new", with a margin of 5% and ten screening rounds.
inline model::Results live_comparison() {
  model::Results results;
  results.targets = {{"old", "run", {}, {}}, {"new", "run", {}, {}}};
  results.comparison = model::Comparison{0.05, 10, {{"native", "old", "new"}}};
  return results;
}

}  // namespace twintick::test
