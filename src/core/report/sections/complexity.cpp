#include "core/report/sections/complexity.h"

#include <array>

#include "model/results_fields.h"
#include "text/format.h"

namespace twintick::report {
namespace {

using analysis::Growth;

/// "1.25 ns * N lg N".
std::string fit_text(const Growth& growth) {
  if (!growth.fit) {
    return "none: " + growth.reason;
  }
  constexpr std::array factors{"",        ", constant", " * N", " * N^2", " * N^3",
                               " * lg N", " * N lg N",  "",     " * f(N)"};
  static_assert(factors.size() == model::names<model::Curve>.size());
  const std::string text = time_text(growth.fit->coefficient_ns) +
                           factors.at(static_cast<std::size_t>(growth.fit->curve));
  return growth.without_size == 0
             ? text
             : text::format("{} (less {} with no N)", text, counted(growth.without_size, "row"));
}

std::string rms_text(const Growth& growth) {
  return growth.fit ? text::format("{:.1f}%", 100 * growth.fit->rms) : "";
}

model::JsonObject growth_json(const std::string& target, const Growth& growth) {
  using Point = Growth::Point;
  const auto& fit = growth.fit;
  const auto fitted = [&](const Point& point) {
    return fit ? std::optional(analysis::fitted_ns(*fit, point)) : std::nullopt;
  };
  return model::JsonObject()
      .add("target", target)
      .add("curve", fit ? model::encode(fit->curve) : std::nullopt)
      .add("coefficient_ns", fit ? std::optional(fit->coefficient_ns) : std::nullopt)
      .add("rms", fit ? std::optional(fit->rms) : std::nullopt)
      .add("text", fit_text(growth))
      .add("rms_text", rms_text(growth))
      .add("sizes", model::json_array(growth.points, [](const Point& p) { return p.size; }))
      .add("time_ns", model::json_array(growth.points, [](const Point& p) { return p.time_ns; }))
      .add("fitted_ns", model::json_array(growth.points, fitted));
}

}  // namespace

Section complexity_section(const analysis::Analysis& analysis) {
  Table table{{{"benchmark"}, {"target"}, {"fit"}, {"RMS", Align::Right}}, {}, 2};
  for (const analysis::Complexity& complexity : analysis::fit_complexities(analysis)) {
    for (std::size_t column = 0; column < complexity.columns.size(); ++column) {
      if (const Growth& growth = complexity.columns[column];
          !growth.points.empty() || growth.without_size > 0) {
        table.rows.push_back({complexity.family, analysis.results->targets[column].name,
                              fit_text(growth), rms_text(growth)});
      }
    }
  }
  return {.title = "Complexity", .tables = {std::move(table)}};
}

model::JsonArray complexity_json(const analysis::Analysis& analysis) {
  const auto family_json = [&](const analysis::Complexity& complexity) {
    model::JsonArray series;
    for (std::size_t column = 0; column < complexity.columns.size(); ++column) {
      series.add(growth_json(analysis.results->targets[column].name, complexity.columns[column]));
    }
    return model::JsonObject()
        .add("family", complexity.family)
        .add("benchmarks", model::json_array(complexity.benchmarks))
        .add("series", series);
  };
  return model::json_array(analysis::fit_complexities(analysis), family_json,
                           model::Layout::LinePerEntry);
}

}  // namespace twintick::report
