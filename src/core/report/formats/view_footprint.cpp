#include "core/report/formats/view_footprint.h"

#include <map>

#include "core/analysis/footprint.h"
#include "core/report/text/text_table.h"

namespace twintick::report {
namespace {

model::JsonArray trade_offs_json(const analysis::Analysis& analysis,
                                 const analysis::Footprints& all) {
  const std::vector<analysis::Footprint>& footprints = all.all();
  const std::vector<model::Target>& targets = analysis.results->targets;
  std::map<std::size_t, model::JsonArray> points;
  for (const analysis::Footprint& footprint : footprints) {
    const std::optional<double>& bytes = footprint.figures[all.weighed_size()];
    if (footprint.first_build && footprint.time && bytes) {
      points[*footprint.first_build].add(model::JsonObject()
                                             .add("column", footprint.column)
                                             .add("build", targets[footprint.column].build)
                                             .add("bytes", *bytes)
                                             .add("size_text", bytes_text(*bytes))
                                             .add("time", *footprint.time)
                                             .add("time_text", ratio_text(*footprint.time))
                                             .add("unbeaten", footprint.beaten_by.empty()));
    }
  }
  model::JsonArray trade_offs;
  for (const auto& [first, builds] : points) {
    trade_offs.add(model::JsonObject()
                       .add("target", targets[footprints[first].column].runs_on)
                       .add("suite", module_name(*footprints[first].module))
                       .add("builds", builds));
  }
  return trade_offs;
}

}  // namespace

model::JsonObject footprints_json(const analysis::Analysis& analysis) {
  const analysis::Footprints footprints(analysis);
  return model::JsonObject()
      .add("table", text_table_json(footprint_section(analysis, footprints)))
      .add("size_change", text_table_json(size_change_section(analysis, footprints)))
      .add("trade_offs", trade_offs_json(analysis, footprints));
}

}  // namespace twintick::report
