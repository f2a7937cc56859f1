#include <doctest/doctest.h>

#include <stdexcept>

#include "unit/measure/scripted_machine.h"

using namespace twintick;
using namespace twintick::measure;
using namespace twintick::measure::test;
using doctest::Approx;
using protocol::Operation;

namespace {

std::string error_of(std::function<void(State&)> function) {
  ScriptedMachine machine;
  const auto reply = measure_alone(machine, define(std::move(function)));
  return reply.status == model::Status::Error ? reply.message : "no error";
}

struct LoggingInstrument : Instrument {
  std::string name;
  std::string* log;

  LoggingInstrument(std::string its_name, std::string& to) : name(std::move(its_name)), log(&to) {}
  [[nodiscard]] std::string id() const override { return name; }
  void start() override { *log += '+' + name; }
  void stop() override { *log += '-' + name; }
  std::map<std::string, Reading> take_measurements() override {
    return {{"there", {50, "cycles", false, ""}}, {"gone", {{}, "cycles", false, "no PMU"}}};
  }
};

}  // namespace

TEST_CASE("a driven runner takes one sample per request") {
  ScriptedMachine machine;
  int calls = 0;
  const Definition definition = define([&](State& state) {
    ++calls;
    machine.loop(state, 5);
    state.checksum(state.iterations());
  });
  Agent agent(machine, {{"it", &definition, {}}});
  const auto prepared = ask(agent, {Operation::Prepare, "it", {}, {}});
  CHECK(prepared.round.samples.empty());
  CHECK(static_cast<int>(prepared.round.warmup.size()) == calls);

  calls = 0;
  const auto sampled = ask(agent, {Operation::Sample, "it", {}, 2 * prepared.iterations});
  CHECK(calls == 1);
  CHECK(sampled.round.samples.at(0).iterations == 2 * prepared.iterations);

  const auto finished = ask(agent, {Operation::Finish, "it", {}, 11});
  CHECK(finished.done);
  CHECK(finished.round.samples.empty());
  CHECK(finished.round.checksum == "000000000000000b");
}

TEST_CASE("the checksum comes from one extra call with the benchmark's own count") {
  ScriptedMachine machine;
  int checks = 0;
  Definition definition = define([&](State& state) {
    machine.loop(state, 5);
    if (state.checking()) {
      ++checks;
      state.checksum(state.iterations() * static_cast<std::uint64_t>(state.param()));
    }
  });
  CHECK(measure_alone(machine, definition).round.checksum == "0000000000000070");
  definition.checksum_iterations = 1000;
  CHECK(measure_alone(machine, definition).round.checksum == "0000000000001b58");
  CHECK(checks == 2);
}

TEST_CASE("a raw procedure makes its samples and no other call") {
  ScriptedMachine machine;
  std::uint64_t calls = 0;
  const Definition definition = define([&](State& state) {
    machine.loop(state, 5);
    state.checksum(++calls);
  });
  const auto reply =
      measure_alone(machine, definition, {.iterations = 9, .samples = 3, .raw = true});
  CHECK(calls == 3);
  CHECK(reply.round.checksum == "0000000000000003");
}

TEST_CASE("misuse and exceptions are errors, never times") {
  CHECK(error_of([](State&) {}).starts_with("the benchmark returned without running its loop"));
  CHECK(error_of([](State& state) { state.start(); }).starts_with("the benchmark left its loop"));
  CHECK(error_of([](State& state) { state.pause(); }).starts_with("the benchmark paused"));
  CHECK(error_of([](State& state) { (void)state.param(1); }).starts_with("the benchmark read"));
  CHECK(error_of([](State& state) { state.fail("c:\\new \"x\""); }) == "c:\\new \"x\"");
  CHECK(error_of([](State&) { throw std::runtime_error("no"); }) == "uncaught exception: no");
  CHECK(error_of([](State&) { throw std::bad_alloc(); }) == "out of memory (std::bad_alloc)");
  CHECK(error_of([](State& state) {
          state.start();
          state.stop();
          state.start();
        }).starts_with("the benchmark started its loop twice"));
}

TEST_CASE("impossible settings cost one row") {
  ScriptedMachine machine;
  Definition definition = define([&](State& state) { machine.loop(state, 1); });
  definition.threads = 0;
  CHECK(measure_alone(machine, definition).message == "threads is 0; it must be from 1 to 1024");
}

TEST_CASE("a skip before the loop runs no iteration") {
  ScriptedMachine machine;
  int iterations = 0;
  const auto reply = measure_alone(machine, define([&](State& state) {
                                     state.skip("not here");
                                     for (auto _ : state) {
                                       ++iterations;
                                     }
                                   }));
  CHECK(reply.status == model::Status::Skipped);
  CHECK(reply.message == "not here");
  CHECK(iterations == 0);
}

TEST_CASE("a deferred call lasts until its end is called") {
  ScriptedMachine machine;
  std::function<void()> event;
  const Definition definition = define([&](State& state) {
    state.start();
    event = [&, done = state.defer()] {
      machine.true_ns += 5 * ms;
      state.stop();
      done();
    };
  });
  Agent agent(machine, {{"it", &definition, {}}});
  agent.accept({Operation::Measure, "it", {.iterations = 1, .samples = 1, .raw = true}, {}});
  CHECK(agent.step() == Step::Waiting);
  CHECK(agent.step() == Step::Waiting);
  event();
  CHECK(machine.wakes == 1);
  CHECK(agent.step() == Step::Done);
  CHECK(agent.take_reply().round.samples.at(0).elapsed_ns == Approx(5 * ms).epsilon(0.001));

  machine.no_waiting = "no event loop";
  CHECK(measure_alone(machine, definition).status == model::Status::Skipped);
}

TEST_CASE("shared work is charged to each processor, over the iterations that ran") {
  ScriptedMachine machine;
  const auto reply = measure_alone(machine, define([&](State& state) {
                                     machine.loop(state, 10);
                                     state.completed(2 * state.iterations());
                                     state.shared_by(4);
                                   }));
  CHECK(reply.round.samples.front().ns_per_iteration() == Approx(20).epsilon(0.001));
}

TEST_CASE("a manual time replaces the clock's") {
  ScriptedMachine machine;
  Definition definition = define([&](State& state) {
    machine.loop(state, 10);
    state.add_manual_time(1e-6 * static_cast<double>(state.iterations()));
  });
  definition.manual_time = true;
  CHECK(measure_alone(machine, definition).round.samples.at(0).ns_per_iteration() == Approx(1000));
}

TEST_CASE("a benchmark that uses other threads is not pinned") {
  ScriptedMachine machine;
  double threads_ns = 0;
  const Definition definition = define([&](State& state) {
    machine.loop(state, 10);
    machine.other_threads_ns += threads_ns;
  });
  CHECK(measure_alone(machine, definition, {.pin_cpu = 1}).round.pinned_cpu == 1U);
  threads_ns = 50 * us;
  CHECK_FALSE(measure_alone(machine, definition, {.pin_cpu = 1}).round.pinned_cpu);
}

TEST_CASE("instruments stop in reverse order, and what is absent is not zero") {
  ScriptedMachine machine;
  std::string log;
  machine.make_instruments = [&] {
    Instruments instruments;
    instruments.push_back(std::make_unique<LoggingInstrument>("a", log));
    instruments.push_back(std::make_unique<LoggingInstrument>("b", log));
    return instruments;
  };
  const Definition definition = define([&](State& state) {
    machine.loop(state, 1 * ms);
    state.counter("nan", std::nan(""));
    state.counter("sum", 30, Per::Iteration);
  });
  const auto counters =
      measure_alone(machine, definition, {.iterations = 10, .samples = 1, .counters = true})
          .round.counters;
  CHECK(log == "+a+b-b-a");
  REQUIRE(counters.size() == 6);
  CHECK_FALSE(counters[0].value);
  CHECK(counters[0].reason == "not a finite number");
  CHECK(counters[1].value == 3.0);
  CHECK_FALSE(counters[2].value);
  CHECK(counters[2].reason == "no PMU");
  CHECK(counters[3].value == 5.0);
}
