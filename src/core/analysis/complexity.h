#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/analysis.h"

namespace twintick::analysis {

/// `coefficient_ns` times the curve, as near to the times as least squares bring it.
struct Fit {
  /// Never `None` or `Best`.
  model::Curve curve = model::Curve::Constant;
  double coefficient_ns = 0;
  /// The root mean square of the errors, as a share of the mean time.
  double rms = 0;
};

/// How the time of one family grows in one column.
struct Growth {
  struct Point {
    std::size_t benchmark = 0;
    double size = 0;
    double time_ns = 0;
    /// The benchmark's own curve at `size`.
    std::optional<double> own_curve;
  };

  /// The rows with a time and a positive size, by rising size.
  std::vector<Point> points;
  /// The rows with a time but no such size.
  std::size_t without_size = 0;
  std::optional<Fit> fit;
  /// Why there is no fit.
  std::string reason;
};

/// The rows that share a curve.
struct Complexity {
  std::string family;
  std::vector<std::size_t> benchmarks;
  std::vector<Growth> columns;
};

/// In the order of their first benchmarks.
std::vector<Complexity> fit_complexities(const Analysis& analysis);

double fitted_ns(const Fit& fit, const Growth::Point& point);

}  // namespace twintick::analysis
