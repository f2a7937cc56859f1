// The profiles, in the file format of https://www.speedscope.app.

#include "core/explain/explanation.h"
#include "core/report/formats/formats.h"
#include "model/input_error.h"
#include "model/json_text.h"

namespace twintick::report {
namespace {

/// The frames of all profiles are one list, in which this column's start at `first_frame`.
model::JsonObject sampled_profile(const std::string& name, const explain::ProfiledColumn& column,
                                  std::size_t first_frame) {
  const auto frames_json = [&](const model::ProfiledStack& stack) {
    return model::json_array(stack.frames, [&](std::size_t frame) { return first_frame + frame; });
  };
  const auto weight = [&](const model::ProfiledStack& stack) {
    return column.ns * stack.samples / column.samples;
  };
  return model::JsonObject()
      .add("type", "sampled")
      .add("name", name)
      .add("unit", "nanoseconds")
      .add("startValue", 0)
      .add("endValue", column.ns)
      .add("samples", model::json_array(column.profile->stacks, frames_json))
      .add("weights", model::json_array(column.profile->stacks, weight));
}

model::JsonObject frame_json(const model::ProfiledFunction& function) {
  model::JsonObject frame;
  frame.add("name", function.name);
  if (!function.file.empty()) {
    frame.add("file", function.file);
  }
  if (function.line > 0) {
    frame.add("line", function.line);
  }
  return frame;
}

}  // namespace

std::string write_speedscope(const analysis::Analysis& analysis, const Style& /*style*/) {
  if (!explain::has_profiles(*analysis.results)) {
    throw model::InputError(
        "--format speedscope: these results have no profile; measure with twintick explain");
  }
  model::JsonArray frames;
  model::JsonArray profiles(model::Layout::LinePerEntry);
  std::size_t frame_count = 0;
  for (const explain::Explanation& explanation : explain::explain(analysis)) {
    for (const explain::ProfiledColumn& column : explanation.columns) {
      if (column.profile == nullptr || column.is_reference) {
        continue;
      }
      profiles.add(sampled_profile(explanation.benchmark->name + " on " + column.target->name,
                                   column, frame_count));
      for (const model::ProfiledFunction& function : column.functions) {
        frames.add(frame_json(function));
        ++frame_count;
      }
    }
  }
  model::JsonObject file(model::Layout::LinePerEntry);
  file.add("$schema", "https://www.speedscope.app/file-format-schema.json")
      .add("exporter", analysis.results->generator)
      .add("shared", model::JsonObject().add("frames", frames))
      .add("profiles", profiles);
  return file.encoded() + '\n';
}

}  // namespace twintick::report
