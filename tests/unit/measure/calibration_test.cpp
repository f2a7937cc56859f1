#include <doctest/doctest.h>

#include "unit/measure/scripted_machine.h"

using namespace twintick;
using namespace twintick::measure;
using namespace twintick::measure::test;
using doctest::Approx;

TEST_CASE("the step and the read cost of a clock are measured") {
  ScriptedMachine machine;
  machine.step_ns = 100 * us;
  machine.read_ns = 350;
  const ClockTraits traits = examine(machine).value();
  CHECK(traits.step_ns == 100 * us);
  CHECK(traits.read_ns == Approx(350).epsilon(0.01));
}

TEST_CASE("a clock that stands still or goes back gives an error row") {
  for (const double read_ns : {0.0, -20.0}) {
    ScriptedMachine machine;
    machine.read_ns = read_ns;
    const auto reply =
        measure_alone(machine, define([&](State& state) { machine.loop(state, 1); }));
    CHECK(reply.status == model::Status::Error);
    CHECK(reply.message == "the clock (scripted) does not advance steadily");
  }
}

TEST_CASE("a clock that goes back in a sample gives an error row") {
  ScriptedMachine machine;
  const auto reply =
      measure_alone(machine, define([&](State& state) { machine.loop(state, -ms); }));
  CHECK(reply.status == model::Status::Error);
  CHECK(reply.message.starts_with("the clock went backwards"));
}

TEST_CASE("a clock that stops after the start gives an error row") {
  ScriptedMachine machine;
  const auto reply = measure_alone(machine, define([&](State& state) {
                                     machine.read_ns = 0;
                                     machine.loop(state, 0);
                                   }));
  CHECK(reply.status == model::Status::Error);
}

TEST_CASE("a cheap benchmark gets batches of 1 ms, and 150 ms in all") {
  ScriptedMachine machine;
  const auto reply = measure_alone(machine, define([&](State& state) { machine.loop(state, 2); }));
  REQUIRE(reply.round.samples.size() == 60);
  CHECK(reply.round.samples.front().elapsed_ns >= 1 * ms);
  CHECK(reply.round.samples.front().ns_per_iteration() == Approx(2).epsilon(0.001));
  CHECK(reply.round.settled);
  CHECK_FALSE(reply.round.count_dependent);
  CHECK(machine.true_ns < 150 * ms);
}

TEST_CASE("a 1 ms clock gets fewer batches, of at least 100 steps") {
  ScriptedMachine machine;
  machine.step_ns = 1 * ms;
  machine.read_ns = 900;
  const auto reply = measure_alone(machine, define([&](State& state) { machine.loop(state, 10); }));
  CHECK(reply.round.samples.size() == 5);
  for (const model::Sample& sample : reply.round.samples) {
    CHECK(sample.iterations >= 10'000'000);
    CHECK(sample.ns_per_iteration() == Approx(10).epsilon(0.01));
  }
  CHECK(machine.true_ns < 1.5 * s);
}

TEST_CASE("warm-up outlasts baseline code, and keeps the cold calls") {
  ScriptedMachine machine;
  machine.jit = true;
  const auto reply = measure_alone(machine, define([&](State& state) {
                                     machine.loop(state, machine.true_ns < 80 * ms ? 800 : 200);
                                   }));
  CHECK(reply.round.warmup.front().ns_per_iteration() >= 800);
  CHECK(reply.round.samples.front().ns_per_iteration() == Approx(200).epsilon(0.001));
  CHECK(reply.round.samples.front().elapsed_ns >= 1 * ms);
}

TEST_CASE("warm-up waits while the engine compiles on another thread") {
  ScriptedMachine machine;
  machine.jit = true;
  const auto reply = measure_alone(machine, define([&](State& state) {
                                     machine.loop(state, machine.true_ns < 300 * ms ? 8 : 2);
                                     machine.other_threads_ns = std::min(machine.true_ns, 300 * ms);
                                   }));
  CHECK(reply.round.samples.front().ns_per_iteration() == Approx(2).epsilon(0.001));
}

TEST_CASE("a later round waits for the speed of the first, and no longer") {
  ScriptedMachine machine;
  machine.jit = true;
  model::Procedure procedure;
  procedure.expected_ns = 2;
  procedure.calibration.emplace();
  procedure.samples = 1;
  const auto definition =
      define([&](State& state) { machine.loop(state, machine.true_ns < 50 * ms ? 8 : 2); });
  const auto reply = measure_alone(machine, definition, procedure);
  CHECK(reply.round.samples.front().ns_per_iteration() == Approx(2).epsilon(0.001));
  CHECK(machine.true_ns < 95 * ms);
}

TEST_CASE("a time that keeps moving is reported as not settled") {
  ScriptedMachine machine;
  double cost_ns = 1 * ms;
  const auto reply = measure_alone(
      machine, define([&](State& state) { machine.loop(state, cost_ns *= 1.3); }), {.samples = 1});
  CHECK_FALSE(reply.round.settled);
}

TEST_CASE("one-time work in the first call does not fix the batch at one iteration") {
  ScriptedMachine machine;
  bool first = true;
  const auto reply = measure_alone(machine, define([&](State& state) {
                                     machine.loop(state, std::exchange(first, false) ? 2 * s : 5);
                                   }));
  CHECK(reply.round.samples.size() == 60);
  CHECK(reply.round.samples.front().elapsed_ns >= 1 * ms);
}

TEST_CASE("a body of seconds is called five times") {
  ScriptedMachine machine;
  const auto reply =
      measure_alone(machine, define([&](State& state) { machine.loop(state, 3 * s); }));
  CHECK(reply.round.warmup.size() == 2);
  CHECK(reply.round.samples.size() == 3);
  CHECK(reply.round.settled);
}

TEST_CASE("costly set-up is not timed, and gets few calls of longer batches") {
  ScriptedMachine machine;
  const auto reply = measure_alone(machine, define([&](State& state) {
                                     machine.true_ns += 300 * ms;
                                     machine.loop(state, 3);
                                   }));
  CHECK(reply.round.samples.front().ns_per_iteration() == Approx(3).epsilon(0.001));
  CHECK(reply.round.samples.front().elapsed_ns >= 50 * ms);
  CHECK(machine.true_ns < 6 * s);
}

TEST_CASE("pauses are left out, counted, and do not let a batch grow without end") {
  ScriptedMachine machine;
  const auto reply = measure_alone(machine, define([&](State& state) {
                                     for (auto _ : state) {
                                       state.pause();
                                       machine.true_ns += 1 * ms;
                                       state.resume();
                                       machine.true_ns += 100;
                                     }
                                   }));
  const model::Sample& sample = reply.round.samples.front();
  CHECK(sample.pauses == sample.iterations);
  CHECK(sample.ns_per_iteration() == Approx(100 + machine.read_ns).epsilon(0.01));
  CHECK(machine.true_ns < 2 * s);
}

TEST_CASE("whole calls whose cost grows with the count are marked as too low") {
  ScriptedMachine machine;
  const auto reply = measure_alone(machine, define([&](State& state) {
                                     machine.loop(state, static_cast<double>(state.iterations()));
                                   }));
  CHECK(reply.round.count_dependent);
  CHECK(reply.round.bias == model::Bias::Low);
  CHECK(machine.true_ns < 10 * s);
}

TEST_CASE("one slow long call is not taken for a cost that depends on the count") {
  ScriptedMachine machine;
  bool disturbed = false;
  const auto reply = measure_alone(machine, define([&](State& state) {
                                     const bool disturb = state.iterations() > 3'000'000 &&
                                                          !std::exchange(disturbed, true);
                                     machine.loop(state, disturb ? 50 : 5);
                                   }));
  CHECK(disturbed);
  CHECK(reply.round.bias == model::Bias::None);
  CHECK(reply.round.samples.front().elapsed_ns < 2 * ms);
}

TEST_CASE(
    "whole calls are lengthened until they agree with a long one, unless the count is fixed") {
  ScriptedMachine machine;
  // The first 50,000 look-ups of every call are those that the call before left in the cache.
  const Definition definition = define([&](State& state) {
    const auto count = static_cast<double>(state.iterations());
    machine.loop(state, (std::min(count, 5e4) * 25 + std::max(count - 5e4, 0.0) * 100) / count);
  });
  const model::Round lengthened = measure_alone(machine, definition).round;
  CHECK(lengthened.samples.front().ns_per_iteration() > 85);
  CHECK(lengthened.bias == model::Bias::None);

  const model::Round fixed = measure_alone(machine, definition, {.iterations = 40'000}).round;
  CHECK(fixed.samples.front().iterations == 40'000);
  CHECK(fixed.bias == model::Bias::Low);
}

TEST_CASE("fixed counts are kept, and zero ticks stay zero") {
  ScriptedMachine machine;
  machine.step_ns = 1 * ms;
  const auto reply = measure_alone(machine, define([&](State& state) { machine.loop(state, 1); }),
                                   {.iterations = 3, .samples = 4});
  REQUIRE(reply.round.samples.size() == 4);
  CHECK(reply.round.samples.front().iterations == 3);
  CHECK(reply.round.samples.front().elapsed_ns == 0);
}

TEST_CASE("a least time fixes the batch") {
  ScriptedMachine machine;
  Definition definition = define([&](State& state) { machine.loop(state, 4); });
  definition.min_seconds = 0.2;
  CHECK(measure_alone(machine, definition).round.samples.front().elapsed_ns >= 0.2 * s);
}
