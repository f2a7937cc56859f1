#pragma once

#include "model/protocol/messages.h"
#include "model/results_fields.h"

namespace twintick::model {

template <>
inline constexpr auto names<Pace> = std::array{"immediate", "frame"};

template <>
inline constexpr auto names<protocol::Operation> =
    std::array{"prepare", "sample", "finish", "measure", "list"};

template <>
inline constexpr auto fields<Calibration> = [](auto& self, auto visit) {
  visit("first_call", self.first_call);
  visit("least_batch", self.least_batch);
  visit("settling", self.settling);
  visit("short_ns", self.short_ns);
  visit("long_ns", self.long_ns);
  visit("warm_after_ns", self.warm_after_ns);
  visit("bias", self.bias);
  visit("count_dependent", self.count_dependent);
  visit("one_thread", self.one_thread);
};

template <>
inline constexpr auto fields<protocol::Turn> = [](auto& self, auto visit) {
  visit("lead_in", self.lead_in);
  visit("samples", self.samples);
  visit("batches_ahead", self.batches_ahead);
  visit("rehearsal", self.rehearsal);
  visit("settling", self.settling);
};

template <>
inline constexpr auto fields<Span> = [](auto& self, auto visit) {
  visit("settling", self.settling);
  visit("iterations", self.iterations);
  visit("largest_batch", self.largest_batch);
};

template <>
inline constexpr auto fields<Procedure> = [](auto& self, auto visit) {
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
  visit("calibration", self.calibration);
  visit("quick", self.quick);
  visit("allocations", self.allocations);
  visit("profile", self.profile);
  visit("heap_padding", self.heap_padding);
  visit("probe", self.probe);
  visit("span", self.span);
};

template <>
inline constexpr auto fields<protocol::Listed> = [](auto& self, auto visit) {
  visit("benchmark", self.benchmark);
  visit("sweep", self.sweep);
  visit("hidden", self.hidden);
  visit("optimised", self.optimised);
  visit("variant", self.variant);
  visit("extra_threads", self.extra_threads);
  visit("rounds", self.rounds);
  visit("skip", self.skip, sparse);
  visit("min_seconds", self.min_seconds, sparse);
  visit("pass", self.pass, sparse);
  visit("file", self.file, sparse);
};

template <>
inline constexpr auto fields<protocol::Hello> = [](auto& self, auto visit) {
  visit("environment", self.environment);
  visit("benchmarks", self.benchmarks);
  visit("peak_memory_bytes", self.peak_memory_bytes);
  visit("notes", self.notes);
  visit("startup_ns", self.startup_ns, sparse_time);
  visit("may_have_passes", self.may_have_passes, sparse);
};

template <>
inline constexpr auto fields<protocol::Request> = [](auto& self, auto visit) {
  visit("operation", self.operation);
  visit("benchmark", self.benchmark);
  visit("procedure", self.procedure);
  visit("iterations", self.iterations);
  visit("turn", self.turn);
  visit("turn_at_once", self.turn_at_once);
  visit("pass", self.pass, sparse);
  visit("namesake", self.namesake, sparse);
};

template <>
inline constexpr auto fields<protocol::Reply> = [](auto& self, auto visit) {
  visit("status", self.status);
  visit("message", self.message);
  visit("label", self.label);
  visit("done", self.done);
  visit("round", self.round);
  visit("iterations", self.iterations);
  visit("samples", self.samples);
  visit("checksum_iterations", self.checksum_iterations);
  visit("settling", self.settling);
  visit("batch_ns", self.batch_ns);
  visit("works_between_turns", self.works_between_turns);
  visit("count_is_fixed", self.count_is_fixed);
  visit("calibration", self.calibration);
  visit("notes", self.notes);
  visit("benchmarks", self.benchmarks, sparse);
};

}  // namespace twintick::model
