#pragma once

#include "model/protocol/codec.h"
#include "model/protocol/messages.h"

namespace twintick::protocol {

template <>
inline constexpr auto names<model::Pace> = std::array{"immediate", "frame"};

template <>
inline constexpr auto names<model::Status> = std::array{"ok", "skipped", "error"};

template <>
inline constexpr auto names<Operation> = std::array{"prepare", "sample", "finish", "measure"};

template <>
inline constexpr auto fields<model::Procedure> = [](auto& self, auto visit) {
  visit("iterations", self.iterations);
  visit("samples", self.samples);
  visit("min_seconds", self.min_seconds);
  visit("raw", self.raw);
  visit("counters", self.counters);
  visit("pace", self.pace);
  visit("params", self.params);
  visit("own_threads", self.own_threads);
  visit("pin_cpu", self.pin_cpu);
  visit("expected_ns", self.expected_ns);
};

template <>
inline constexpr auto fields<model::Benchmark> = [](auto& self, auto visit) {
  visit("name", self.name);
  visit("unit", self.unit);
  visit("costs_more_than", self.costs_more_than);
  visit("loop_only", self.loop_only);
  visit("threads", self.threads);
};

template <>
inline constexpr auto fields<Listed> = [](auto& self, auto visit) {
  visit("benchmark", self.benchmark);
  visit("sweep", self.sweep);
  visit("hidden", self.hidden);
  visit("optimised", self.optimised);
  visit("variant", self.variant);
  visit("extra_threads", self.extra_threads);
  visit("rounds", self.rounds);
};

template <>
inline constexpr auto fields<Hello> = [](auto& self, auto visit) {
  visit("environment", self.environment);
  visit("benchmarks", self.benchmarks);
  visit("notes", self.notes);
};

template <>
inline constexpr auto fields<Request> = [](auto& self, auto visit) {
  visit("operation", self.operation);
  visit("benchmark", self.benchmark);
  visit("procedure", self.procedure);
  visit("iterations", self.iterations);
};

template <>
inline constexpr auto fields<Reply> = [](auto& self, auto visit) {
  visit("status", self.status);
  visit("message", self.message);
  visit("label", self.label);
  visit("done", self.done);
  visit("round", self.round);
  visit("iterations", self.iterations);
  visit("samples", self.samples);
  visit("checksum_iterations", self.checksum_iterations);
  visit("notes", self.notes);
};

}  // namespace twintick::protocol
