#include <array>
#include <utility>

#include "core/report/sections/explanation.h"
#include "text/format.h"

namespace twintick::report {
namespace {

using model::Layer;

constexpr auto layers = std::to_array<std::pair<Layer, const char*>>({
    {Layer::Script, "your JavaScript"},
    {Layer::Glue, "glue"},
    {Layer::Boundary, "the boundary"},
    {Layer::Wasm, "wasm"},
    {Layer::Garbage, "garbage collection"},
    {Layer::Engine, "the engine, or waiting"},
});

double ns_in(const explain::ProfiledColumn& column, Layer layer) {
  double ns = 0;
  for (std::size_t at = 0; at < column.profile->stacks.size(); ++at) {
    const auto& frames = column.profile->stacks[at].frames;
    ns += !frames.empty() && column.functions[frames.back()].layer == layer ? column.ns_of(at) : 0;
  }
  return ns;
}

}  // namespace

Section layers_section(const explain::Explanation& explanation) {
  Table table{{{"layer", Align::Left}}, {}};
  for (const auto& [layer, title] : layers) {
    table.rows.push_back({title});
  }
  for (const explain::ProfiledColumn& column : explanation.columns) {
    if (column.profile == nullptr || !column.is_of_script()) {
      continue;
    }
    table.columns.push_back({column.name, Align::Right});
    table.columns.push_back({"share", Align::Right});
    for (std::size_t row = 0; row < layers.size(); ++row) {
      const double ns = ns_in(column, layers[row].first);
      table.rows[row].push_back(ns > 0 ? time_text(ns) : "-");
      table.rows[row].push_back(ns > 0 ? percent_text(ns / column.ns) : "");
    }
  }
  return {text::format("{}: the layers of a call", explanation.benchmark->name), {table}};
}

}  // namespace twintick::report
