#pragma once

#include <cmath>
#include <functional>
#include <string>
#include <vector>

#include "runner/measure/agent.h"

namespace twintick::measure::test {

constexpr double us = 1e3;
constexpr double ms = 1e6;
constexpr double s = 1e9;

/// A machine whose time passes only when it is read or a benchmark spends it.
struct ScriptedMachine : Machine, Clock {
  double step_ns = 10;
  double read_ns = 20;
  bool jit = false;
  double true_ns = 0;
  double other_threads_ns = 0;
  int wakes = 0;
  std::string no_waiting;
  std::function<Instruments()> make_instruments;

  Ticks now() override {
    true_ns += read_ns;
    return static_cast<Ticks>(std::floor(true_ns / step_ns) * step_ns);
  }
  [[nodiscard]] double ns_per_tick() const override { return 1; }
  [[nodiscard]] std::string name() const override { return "scripted"; }

  Clock& clock() override { return *this; }
  [[nodiscard]] bool compiles_while_running() const override { return jit; }
  double background_ns() override { return other_threads_ns; }
  Instruments instruments() override { return make_instruments(); }
  bool pin(std::uint32_t /*cpu*/) override { return true; }
  [[nodiscard]] std::string why_no_waiting() const override { return no_waiting; }
  void wake() override { ++wakes; }

  /// A loop that can be sliced. `cost_ns` gives the time of so many iterations after so many.
  void slices(State& state, const std::function<double(std::uint64_t, std::uint64_t)>& cost_ns) {
    std::uint64_t done = 0;
    for (std::uint64_t count = state.first_slice(); count > 0; count = state.next_slice()) {
      true_ns += cost_ns(count, done);
      done += count;
    }
    state.stop();
  }
  void slices(State& state, double ns_per_iteration) {
    slices(state, [=](std::uint64_t count, std::uint64_t /*done*/) {
      return ns_per_iteration * static_cast<double>(count);
    });
  }

  /// A whole timed loop in which each iteration costs this much.
  void loop(State& state, double ns_per_iteration) {
    state.start();
    true_ns += ns_per_iteration * static_cast<double>(state.iterations());
    state.stop();
  }
};

inline Definition define(std::function<void(State&)> function) {
  Definition definition;
  definition.name = "it";
  definition.function = std::move(function);
  return definition;
}

inline protocol::Reply ask(Agent& agent, const protocol::Request& request) {
  agent.accept(request);
  while (agent.step() == Step::More) {
  }
  return agent.take_reply();
}

/// Measures as a program does by itself, and puts the replies together.
inline protocol::Reply measure_alone(Machine& machine, const Definition& definition,
                                     const model::Procedure& procedure = {}) {
  Agent agent(machine, {{"it", &definition, {7}}});
  std::vector<model::Sample> warmup;
  std::vector<model::Sample> samples;
  protocol::Reply reply;
  while (!reply.done) {
    reply = ask(agent, {protocol::Operation::Measure, "it", procedure, {}});
    warmup.insert(warmup.end(), reply.round.warmup.begin(), reply.round.warmup.end());
    samples.insert(samples.end(), reply.round.samples.begin(), reply.round.samples.end());
  }
  reply.round.warmup = warmup;
  reply.round.samples = samples;
  return reply;
}

}  // namespace twintick::measure::test
