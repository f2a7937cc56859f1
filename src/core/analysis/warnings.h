#pragma once

#include <string_view>
#include <vector>

#include "core/analysis/summary.h"
#include "model/results.h"

namespace twintick::analysis {

enum class Warning {
  CoarseClock,
  NotSettled,
  Drift,
  TwoModes,
  NearEmptyLoop,
  PauseCost,
  Unoptimised,
  BusyMachine,
  TabHidden,
  CountDependent,
  FewSamples,
  CallRemoved,
  FirstIteration,
  ReadsLow,
  ReadsHigh,
  CalledOnce,
  ZeroBaseline,
  NoReference,
  WasmFarAhead,
  MissingInput,
  DifferentMachine,
  DifferentEngine,
  DifferentCompiler,
  DifferentCode,
  DifferentData,
  DifferentSampling,
  ChecksumNotCompared,
};

struct WarningText {
  /// Stable: scripts match it.
  std::string_view id;
  std::string_view message;
  std::string_view remedy;
};

WarningText describe(Warning warning);

/// What one measurement shows by itself, in the order of the enumeration.
std::vector<Warning> warnings_of(const model::Benchmark& benchmark,
                                 const model::Environment& environment,
                                 const model::Measurement& measurement, const Summary& summary);

/// Whether `dearer` costs clearly more than `cheaper`, as its `costs_more_than` expects.
bool clearly_exceeds(const Summary& dearer, const Summary& cheaper);

/// Whether a wasm time is so far below the native one that the work may not be the same.
bool far_ahead(const Summary& wasm, const Summary& native);

/// One was sampled in slices of a call and the other in whole calls, or by an older runner.
bool sampled_differently(const model::Target& one, const model::Measurement& its_measurement,
                         const model::Target& other, const model::Measurement& other_measurement);

/// What, besides the code, differs between the sides of a comparison.
std::vector<Warning> differences_between(const model::Environment& old_side,
                                         const model::Environment& new_side);

}  // namespace twintick::analysis
