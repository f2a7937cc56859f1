#include "model/names.h"
#include "model/results_file.h"

namespace twintick::model {
namespace {

JsonObject write_module(const Module& built) {
  return JsonObject()
      .add("suite", built.suite)
      .add("variant", built.variant)
      .add("bytes", built.bytes)
      .add("startup_ns", json_array(built.startup_ns));
}

JsonObject write_target(const Target& target) {
  return JsonObject()
      .add("name", target.name)
      .add("pairing", target.pairing)
      .add("environment", target.environment)
      .add("modules", json_array(target.modules, write_module));
}

JsonObject write_benchmark(const Benchmark& benchmark) {
  JsonObject object;
  object.add("name", benchmark.name);
  if (!benchmark.unit.empty()) {
    object.add("unit", benchmark.unit);
  }
  if (!benchmark.costs_more_than.empty()) {
    object.add("costs_more_than", benchmark.costs_more_than);
  }
  if (benchmark.loop_only) {
    object.add("loop_only", true);
  }
  if (benchmark.threads != 1) {
    object.add("threads", benchmark.threads);
  }
  return object;
}

JsonObject write_measurement(const Measurement& measurement) {
  JsonObject object;
  object.add("benchmark", measurement.benchmark)
      .add("target", measurement.target)
      .add("status", name_of(measurement.status));
  if (!measurement.message.empty()) {
    object.add("message", measurement.message);
  }
  if (!measurement.label.empty()) {
    object.add("label", measurement.label);
  }
  if (!measurement.optimised) {
    object.add("optimised", false);
  }
  const auto encode = [](const Round& round) { return JsonText(round); };
  object.add("rounds", json_array(measurement.rounds, encode, Layout::LinePerEntry));
  return object;
}

JsonObject write_sides(const Sides& sides) {
  return JsonObject()
      .add("target", sides.target)
      .add("old_side", sides.old_side)
      .add("new_side", sides.new_side);
}

JsonObject write_comparison(const Comparison& comparison) {
  return JsonObject()
      .add("margin", comparison.margin)
      .add("screening_rounds", comparison.screening_rounds)
      .add("sides", json_array(comparison.sides, write_sides));
}

}  // namespace

JsonObject results_document(const Results& results) {
  constexpr Layout lines = Layout::LinePerEntry;
  JsonObject document(lines);
  document.add("format_version", format_version)
      .add("generator", results.generator)
      .add("created", results.created)
      .add("baseline", results.baseline)
      .add("interrupted", results.interrupted)
      .add("notes", json_array(results.notes));
  if (results.comparison) {
    document.add("comparison", write_comparison(*results.comparison));
  }
  document.add("targets", json_array(results.targets, write_target, lines))
      .add("benchmarks", json_array(results.benchmarks, write_benchmark, lines))
      .add("measurements", json_array(results.measurements, write_measurement, lines));
  return document;
}

std::string write_results(const Results& results) {
  return results_document(results).encoded() + '\n';
}

}  // namespace twintick::model
