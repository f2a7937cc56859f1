#include <doctest/doctest.h>

#include <array>
#include <cmath>

#include "core/analysis/analysis.h"
#include "core/analysis/gate.h"
#include "support/made_results.h"

namespace twintick::analysis {
namespace {

enum class Noise { Skewed, Bimodal, Drifting };
constexpr std::array noises{Noise::Skewed, Noise::Bimodal, Noise::Drifting};

/// A machine on which each process has its own luck, which its samples share. That is the case in
/// which a test on samples cries wolf. One round's ratio is off by 2% typically and by 10% or more
/// about one time in ten, as under a JIT.
class Machine {
 public:
  Machine(Noise noise, std::uint64_t seed) : noise_(noise), random_(seed) {}

  /// Adds rounds in lock-step.
  void run(model::Measurement& old_side, model::Measurement& new_side, double slowdown,
           std::uint32_t rounds) {
    for (std::uint32_t i = 0; i < rounds; ++i) {
      const auto index = static_cast<std::uint32_t>(old_side.rounds.size());
      const double old_luck = luck();
      const double new_luck = luck();
      std::vector<double> old_ns(5);
      std::vector<double> new_ns(old_ns.size());
      for (std::size_t turn = 0; turn < old_ns.size(); ++turn) {
        drift();
        old_ns[turn] = 100 * speed_ * old_luck * jitter();
        new_ns[turn] = 100 * speed_ * new_luck * jitter() * slowdown;
      }
      old_side.rounds.push_back(test::round_of(old_ns, index));
      new_side.rounds.push_back(test::round_of(new_ns, index));
    }
  }

 private:
  double long_tail(double size) { return 1 + size * (1 / std::sqrt(1 - random_.unit()) - 1); }

  double luck() {
    const double mode = noise_ == Noise::Bimodal && random_.chance(0.05) ? 1.4 : 1;
    return mode * long_tail(noise_ == Noise::Skewed ? 0.025 : 0.01);
  }

  double jitter() {
    const double mode = noise_ == Noise::Bimodal && random_.chance(0.1) ? 2 : 1;
    return mode * long_tail(0.02);
  }

  void drift() {
    if (noise_ == Noise::Drifting) {
      speed_ = std::clamp(speed_ + (random_.unit() - 0.5) / 4, 1.0, 2.0);
    }
  }

  Noise noise_;
  test::Random random_;
  double speed_ = 1;
};

/// A suite of `size` whose first benchmark has the slowdown, after its screening rounds.
model::Results screened(Machine& machine, std::size_t size, double slowdown) {
  model::Results results = test::live_comparison();
  for (std::size_t row = 0; row < size; ++row) {
    test::add(results, std::to_string(row), "old", {});
    test::add(results, std::to_string(row), "new", {});
    machine.run(results.measurements[2 * row], results.measurements[2 * row + 1],
                row == 0 ? slowdown : 1, 10);
  }
  return results;
}

/// The share of runs in which the gate, with both stages, fails.
double gate_failures(Noise noise, std::size_t size, double slowdown, int runs) {
  Machine machine(noise, 7);
  int failures = 0;
  for (int run = 0; run < runs; ++run) {
    model::Results results = screened(machine, size, slowdown);
    std::vector<model::Measurement>& sides = results.measurements;
    std::vector<std::size_t> suspects;
    for (std::size_t row = 0; row < size; ++row) {
      const Screening found =
          screen(sides[2 * row], sides[2 * row + 1], results.comparison.value());
      if (found.suspect || found.close) {
        suspects.push_back(row);
      }
    }
    for (const std::size_t row : suspects) {
      machine.run(sides[2 * row], sides[2 * row + 1], row == 0 ? slowdown : 1,
                  confirming_rounds(10, suspects.size()));
    }
    failures += analyse(results, 0).failed ? 1 : 0;
  }
  return static_cast<double>(failures) / runs;
}

double coverage(Noise noise, bool paired) {
  constexpr int runs = 1000;
  constexpr double truth = 1.5;
  Machine machine(noise, 11);
  int covered = 0;
  for (int run = 0; run < runs; ++run) {
    const auto sides = screened(machine, 1, truth).measurements;
    const Evidence evidence =
        paired ? paired_evidence(sides[1], sides[0]) : unpaired_evidence(sides[1], sides[0]);
    const Interval interval = evidence.ratio().value().interval.value();
    covered += interval.low <= truth && truth <= interval.high ? 1 : 0;
  }
  return static_cast<double>(covered) / runs;
}

TEST_CASE("paired intervals of ten rounds cover the truth 97.9% of the time, under any noise") {
  for (const Noise noise : noises) {
    CHECK(std::abs(coverage(noise, true) - 0.979) < 0.014);
  }
}

TEST_CASE("unpaired intervals cover it 95.7% of the time, while the machine holds still") {
  for (const Noise noise : {Noise::Skewed, Noise::Bimodal}) {
    CHECK(std::abs(coverage(noise, false) - 0.957) < 0.02);
  }
}

TEST_CASE("the gate raises at most one false alarm in 100 runs of a suite against itself") {
  for (const Noise noise : noises) {
    CHECK(gate_failures(noise, 20, 1, 100) <= 0.01);
  }
}

TEST_CASE("a slowdown of exactly the margin is confirmed at most 5 times in 100") {
  for (const Noise noise : noises) {
    CHECK(gate_failures(noise, 1, 1.05, 400) <= gate_level);
  }
}

TEST_CASE("the gate confirms 20% 99 times in 100, and 10% 9 times in 10") {
  for (const Noise noise : noises) {
    CHECK(gate_failures(noise, 3, 1.2, 100) >= 0.99);
    CHECK(gate_failures(noise, 3, 1.1, 100) >= 0.9);
  }
}

/// The share of pairs of runs, one after the other, that fail the unpaired comparison.
double file_failures(Noise noise, double slowdown) {
  constexpr int runs = 300;
  Machine machine(noise, 13);
  int failures = 0;
  for (int run = 0; run < runs; ++run) {
    model::Results results = screened(machine, 1, 1);
    results.measurements[1] = screened(machine, 1, slowdown).measurements[1];
    results.targets[1].pairing = "another";
    failures += analyse(results, 0).failed ? 1 : 0;
  }
  return static_cast<double>(failures) / runs;
}

TEST_CASE("separate runs rarely raise a false alarm, and find a doubling") {
  CHECK(file_failures(Noise::Skewed, 1) == 0);
  CHECK(file_failures(Noise::Bimodal, 1) == 0);
  CHECK(file_failures(Noise::Skewed, 2) >= 0.99);
  CHECK(file_failures(Noise::Bimodal, 2) >= 0.95);
  // The price of not pairing, on a machine whose speed wanders by a factor of two.
  CHECK(file_failures(Noise::Drifting, 1) <= 0.05);
  CHECK(file_failures(Noise::Drifting, 2) >= 0.6);
}

}  // namespace
}  // namespace twintick::analysis
