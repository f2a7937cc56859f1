#include "core/analysis/complexity.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "core/analysis/logarithm.h"

namespace twintick::analysis {
namespace {

using model::Curve;

double curve_at(Curve curve, const Growth::Point& point) {
  const double n = point.size;
  switch (curve) {
    case Curve::Log:
      return portable_log2(n);
    case Curve::Linear:
      return n;
    case Curve::LinearLog:
      return n * portable_log2(n);
    case Curve::Square:
      return n * n;
    case Curve::Cube:
      return n * n * n;
    case Curve::Own:
      return point.own_curve.value_or(NAN);
    default:
      return 1;
  }
}

/// Unweighted, as Google Benchmark's is, so that the two agree. The largest sizes count most.
std::optional<Fit> least_squares(Curve curve, const std::vector<Growth::Point>& points) {
  double products = 0;
  double squares = 0;
  double total_ns = 0;
  for (const Growth::Point& point : points) {
    const double value = curve_at(curve, point);
    products += value * point.time_ns;
    squares += value * value;
    total_ns += point.time_ns;
  }
  Fit fit{curve, products / squares};
  double errors = 0;
  for (const Growth::Point& point : points) {
    const double error_ns = point.time_ns - fitted_ns(fit, point);
    errors += error_ns * error_ns;
  }
  const auto count = static_cast<double>(points.size());
  fit.rms = std::sqrt(errors / count) / (total_ns / count);
  return std::isfinite(squares) && std::isfinite(fit.rms) ? std::optional(fit) : std::nullopt;
}

/// The sum of squared relative errors that is left by the curve together with a fixed cost. Every
/// size counts the same in it.
double relative_misfit(Curve curve, const std::vector<Growth::Point>& points) {
  // With u = 1 / time and v = curve / time, fixed * u + factor * v should be 1 at every point.
  double sum_u = 0;
  double sum_v = 0;
  double uu = 0;
  double uv = 0;
  double vv = 0;
  for (const Growth::Point& point : points) {
    const double u = 1 / point.time_ns;
    const double v = curve_at(curve, point) * u;
    sum_u += u;
    sum_v += v;
    uu += u * u;
    uv += u * v;
    vv += v * v;
  }
  const double fixed = std::max((sum_u * vv - sum_v * uv) / (uu * vv - uv * uv), 0.0);
  const double factor = (sum_v - fixed * uv) / vv;
  return static_cast<double>(points.size()) - fixed * sum_u - factor * sum_v;
}

/// The least RMS, as in Google Benchmark. But that hangs on the largest two sizes, so that a little
/// noise turns N lg N into N. Among growing curves that come near it, all sizes decide.
std::optional<Fit> best_fit(const std::vector<Growth::Point>& points) {
  constexpr double near_rms = 0.1;
  std::vector<Fit> fits;
  for (const Curve curve :
       {Curve::Constant, Curve::Log, Curve::Linear, Curve::LinearLog, Curve::Square, Curve::Cube}) {
    if (const auto fit = least_squares(curve, points)) {
      fits.push_back(*fit);
    }
  }
  if (fits.empty()) {
    return std::nullopt;
  }
  const Fit least = std::ranges::min(fits, {}, &Fit::rms);
  // A curve and a fixed cost pass through any two points.
  if (least.curve == Curve::Constant || points.size() < 3) {
    return least;
  }
  Fit best = least;
  for (const Fit& fit : fits) {
    if (fit.curve != Curve::Constant && fit.rms < least.rms + near_rms &&
        relative_misfit(fit.curve, points) < relative_misfit(best.curve, points)) {
      best = fit;
    }
  }
  return best;
}

Growth growth_in(const Analysis& analysis, const std::vector<std::size_t>& rows,
                 std::size_t column) {
  Growth growth;
  std::vector<Growth::Point>& points = growth.points;
  for (const std::size_t row : rows) {
    if (const Cell& cell = analysis.cells(row, column); cell.summary) {
      const model::Round& round = cell.measurement->rounds.front();
      if (round.problem_size > 0.0) {
        points.push_back({row, *round.problem_size, cell.summary->time, round.own_curve});
      } else {
        ++growth.without_size;
      }
    }
  }
  std::ranges::sort(points, {}, [](const Growth::Point& point) {
    return std::pair(point.size, point.benchmark);
  });
  if (points.empty() || points.front().size == points.back().size) {
    growth.reason = growth.without_size > 0 ? "rows lack a positive N from SetComplexityN"
                                            : "fewer than two sizes were measured";
    return growth;
  }
  const Curve curve = analysis.results->benchmarks[rows.front()].curve;
  growth.fit = curve == Curve::Best ? best_fit(points) : least_squares(curve, points);
  growth.reason = growth.fit ? "" : "the times are zero, or the curve is zero or not finite";
  return growth;
}

}  // namespace

double fitted_ns(const Fit& fit, const Growth::Point& point) {
  return fit.coefficient_ns * curve_at(fit.curve, point);
}

std::vector<Complexity> fit_complexities(const Analysis& analysis) {
  std::vector<Complexity> all;
  std::map<std::tuple<std::string_view, std::string_view, Curve>, std::size_t> positions;
  for (std::size_t row = 0; row < analysis.cells.x_size(); ++row) {
    if (const model::Benchmark& each = analysis.results->benchmarks[row];
        each.curve != Curve::None) {
      const auto [entry, added] =
          positions.try_emplace({each.suite, each.family, each.curve}, all.size());
      if (added) {
        // Where suites share names, rows have the suite's before theirs.
        const std::string prefix = each.suite + ':';
        all.push_back({(each.name.starts_with(prefix) ? prefix : "") + each.family});
      }
      all[entry->second].benchmarks.push_back(row);
    }
  }
  for (Complexity& complexity : all) {
    for (std::size_t column = 0; column < analysis.cells.y_size(); ++column) {
      complexity.columns.push_back(growth_in(analysis, complexity.benchmarks, column));
    }
  }
  return all;
}

}  // namespace twintick::analysis
