#pragma once

#include <cmath>
#include <cstddef>
#include <map>
#include <optional>
#include <utility>
#include <vector>

// The levels that agree best with measured differences, by weighted least squares.

namespace twintick::history {

/// Of the logarithm of a ratio, to base 2.
struct Estimate {
  double value = 0;
  double variance = 0;

  [[nodiscard]] double error() const { return std::sqrt(variance); }
};

struct Difference {
  std::size_t from = 0;
  std::size_t to = 0;
  /// Its variance is positive. Without one, it only asks for `Levels::between` these two.
  std::optional<Estimate> measured = {};
};

class Levels {
 public:
  Levels() = default;
  Levels(std::size_t origin, const std::vector<Difference>& differences);

  /// Over the origin. Nothing if no measurements lead there.
  [[nodiscard]] std::optional<Estimate> of(std::size_t node) const;
  /// For the ends of a difference. It leaves out the error that the two levels share.
  [[nodiscard]] std::optional<Estimate> between(std::size_t from, std::size_t to) const;

 private:
  [[nodiscard]] double covariance(std::size_t one, std::size_t other) const;

  std::map<std::size_t, double> values_;
  /// With the smaller node first.
  std::map<std::pair<std::size_t, std::size_t>, double> covariances_;
};

}  // namespace twintick::history
