#pragma once

#include <cstdint>

#include "core/phases/round.h"

namespace twintick::phases {

/// How many rounds each row gets. The gate's counts are fixed, being part of its statistics.
class Budget {
 public:
  explicit Budget(Run& run);

  [[nodiscard]] std::uint32_t rounds_of(std::size_t row) const { return rounds_of(row, usual_); }
  [[nodiscard]] std::uint32_t most_rounds() const;
  /// The row's least time is shared among the rounds that it is sure to get.
  [[nodiscard]] Part part_of(std::size_t row, std::uint32_t index) const;
  /// A slow benchmark stops early: at the six rounds that an interval needs, or, if it is very
  /// slow, at two.
  [[nodiscard]] bool affords(Round& round, std::size_t row) const;

  /// Before each round. The first, which calibrates, says little of the others.
  void fit(std::uint32_t index);
  /// Between rows: tells the run's progress how long all rounds will have taken.
  void forecast();

 private:
  [[nodiscard]] std::uint32_t rounds_of(std::size_t row, std::uint32_t usual) const;
  /// With what the row has taken on each column in those that are `done`.
  [[nodiscard]] bool affords(std::size_t row, std::uint32_t done, double seconds) const;
  [[nodiscard]] bool has_fixed_rounds(std::size_t row) const;
  [[nodiscard]] double min_seconds_of(std::size_t row) const;

  Run& run_;
  std::uint32_t usual_;
  /// The listing, which comes before the first round.
  double seconds_at_start_;
  double seconds_before_round_ = 0;
  double next_forecast_seconds_ = 0;
};

}  // namespace twintick::phases
