#include <doctest/doctest.h>

#include <utility>

#include "unit/measure/scripted_machine.h"

using namespace twintick;
using namespace twintick::measure;
using namespace twintick::measure::test;
using doctest::Approx;
using model::Bias;
using protocol::Operation;

namespace {

/// `early_ns` for the first `early` iterations of a call, and `late_ns` for the rest.
auto two_costs(std::uint64_t early, double early_ns, double late_ns) {
  return [=](std::uint64_t count, std::uint64_t done) {
    const std::uint64_t of_early = std::min(count, early - std::min(early, done));
    return static_cast<double>(of_early) * early_ns +
           static_cast<double>(count - of_early) * late_ns;
  };
}

void check_samples(const protocol::Reply& reply, double ns_per_iteration) {
  REQUIRE(reply.status == model::Status::Ok);
  REQUIRE_FALSE(reply.round.samples.empty());
  for (const model::Sample& sample : reply.round.samples) {
    CHECK(sample.ns_per_iteration() == Approx(ns_per_iteration).epsilon(0.01));
  }
}

}  // namespace

TEST_CASE("a cheap benchmark gets 60 slices of 1 ms, and 200 ms in all") {
  ScriptedMachine machine;
  const auto reply =
      measure_alone(machine, define([&](State& state) { machine.slices(state, 2); }));
  check_samples(reply, 2);
  CHECK(reply.round.sliced);
  CHECK(reply.round.samples.size() == 60);
  CHECK(reply.round.samples.front().elapsed_ns >= 1 * ms);
  CHECK(reply.round.bias == Bias::None);
  CHECK(machine.true_ns < 200 * ms);
}

TEST_CASE("a seeded loop is timed past what earlier calls left in the cache") {
  ScriptedMachine machine;
  std::uint64_t cached = 0;
  const auto reply = measure_alone(machine, define([&](State& state) {
                                     machine.slices(state, two_costs(cached, 25, 150));
                                     cached = std::max(cached, state.iterations());
                                   }));
  check_samples(reply, 150);
}

TEST_CASE("slow set-up runs a few times, and leaves the samples short") {
  for (const bool jit : {false, true}) {
    ScriptedMachine machine;
    machine.jit = jit;
    int calls = 0;
    const Definition definition = define([&](State& state) {
      ++calls;
      machine.true_ns += 200 * ms;
      machine.slices(state, 100);
    });
    const auto first = measure_alone(machine, definition);
    check_samples(first, 100);
    CHECK(first.round.samples.size() == 60);
    CHECK(first.round.samples.front().elapsed_ns < 2 * ms);
    CHECK(std::exchange(calls, 0) <= (jit ? 8 : 5));

    check_samples(
        measure_alone(machine, definition, {.expected_ns = 100, .calibration = first.calibration}),
        100);
    CHECK(calls == (jit ? 3 : 2));
  }
}

TEST_CASE("a costly first iteration is named, and kept out of the figure") {
  ScriptedMachine machine;
  const auto reply = measure_alone(
      machine, define([&](State& state) { machine.slices(state, two_costs(1, 11 * ms, 200)); }));
  check_samples(reply, 200);
  CHECK(reply.round.samples.size() == 60);
  CHECK(reply.round.first_iteration_ns.value() == Approx(11 * ms).epsilon(0.001));
}

TEST_CASE("so is one that only the first call has") {
  ScriptedMachine machine;
  std::uint64_t unsorted = 1;
  const auto reply = measure_alone(
      machine, define([&](State& state) {
        machine.slices(state, two_costs(std::exchange(unsorted, 0), 6 * ms, 500 * us));
      }));
  check_samples(reply, 500 * us);
  CHECK(reply.round.first_iteration_ns.value() == Approx(6 * ms).epsilon(0.001));
}

TEST_CASE("samples wait for a call that is slow to settle") {
  ScriptedMachine machine;
  const auto reply = measure_alone(
      machine, define([&](State& state) { machine.slices(state, two_costs(300'000, 100, 20)); }));
  check_samples(reply, 20);
  CHECK(reply.round.bias == Bias::None);
}

TEST_CASE("a call that never settles is marked with the way it errs, and still ends") {
  ScriptedMachine machine;
  const auto rising = measure_alone(machine, define([&](State& state) {
                                      machine.slices(state, [](auto count, auto done) {
                                        return static_cast<double>(count * (2 * done + count));
                                      });
                                    }));
  CHECK(rising.round.bias == Bias::Low);
  CHECK(rising.round.count_dependent);
  CHECK(machine.true_ns < 10 * s);

  const auto falling = measure_alone(machine, define([&](State& state) {
                                       machine.slices(state, [](auto count, auto done) {
                                         return 1e5 * (std::sqrt(done + count) - std::sqrt(done));
                                       });
                                     }));
  CHECK(falling.round.bias == Bias::High);
}

TEST_CASE("a change in the machine's speed is no bias") {
  for (int at_ms = 0; at_ms < 400; at_ms += 13) {
    const double at_ns = at_ms * ms;
    for (const double factor : {0.5, 2.0}) {
      ScriptedMachine machine;
      const auto reply =
          measure_alone(machine, define([&](State& state) {
                          machine.slices(state, [&](auto count, auto /*done*/) {
                            return (machine.true_ns < at_ns ? 10 : 10 * factor) * count;
                          });
                        }));
      CHECK(reply.round.bias == Bias::None);
    }
  }
}

TEST_CASE("a count of one means one call, which gives the checksum too") {
  for (const bool jit : {false, true}) {
    ScriptedMachine machine;
    machine.jit = jit;
    int calls = 0;
    Definition definition = define([&](State& state) {
      ++calls;
      CHECK_FALSE(state.checking());
      machine.slices(state, 90 * s);
      state.checksum(state.checking() ? 42 : 0);
    });
    definition.iterations = 1;
    const auto reply = measure_alone(machine, definition, {.samples = 5});
    check_samples(reply, 90 * s);
    CHECK(calls == 1);
    CHECK(reply.round.checksum == "000000000000002a");
    CHECK(reply.round.bias == (jit ? Bias::High : Bias::None));
  }
}

TEST_CASE("a benchmark with a count of its own sees no other, and is told if repeats flatter it") {
  ScriptedMachine machine;
  double cost_ns = 150;
  Definition definition = define([&](State& state) {
    CHECK(state.iterations() == 10'000);
    machine.slices(state, std::exchange(cost_ns, 25));
  });
  definition.iterations = 10'000;
  const auto reply = measure_alone(machine, definition);
  CHECK_FALSE(reply.round.sliced);
  CHECK(reply.round.bias == Bias::Low);
}

TEST_CASE("a body of seconds runs five times") {
  ScriptedMachine machine;
  check_samples(measure_alone(machine, define([&](State& state) { machine.slices(state, 3 * s); })),
                3 * s);
  CHECK(machine.true_ns == Approx(15 * s).epsilon(0.01));
}

TEST_CASE("counters, throughput and manual time keep their meaning in slices") {
  ScriptedMachine machine;
  Definition definition = define([&](State& state) {
    machine.slices(state, [&](auto count, auto /*done*/) {
      state.add_manual_time(7e-9 * static_cast<double>(count));
      return 3.0 * static_cast<double>(count);
    });
    state.counter("each", 5.0 * static_cast<double>(state.iterations()), Per::Iteration);
    state.bytes_per_iteration(64);
  });
  definition.manual_time = true;
  const auto reply = measure_alone(machine, definition);
  check_samples(reply, 7);
  CHECK(reply.round.sliced);
  CHECK(reply.round.counters.at(0).value == 5.0);
  CHECK(reply.round.bytes_per_iteration == 64.0);
}

TEST_CASE("a time that is given after the loop makes each sample a call") {
  ScriptedMachine machine;
  Definition definition = define([&](State& state) {
    machine.slices(state, 3);
    state.add_manual_time(7e-9 * static_cast<double>(state.iterations()));
  });
  definition.manual_time = true;
  const auto reply = measure_alone(machine, definition);
  check_samples(reply, 7);
  CHECK_FALSE(reply.round.sliced);
}

TEST_CASE("a loop that runs in lumps gives true samples, whatever their size") {
  for (const std::uint64_t divisor : {0, 1, 2, 5}) {
    ScriptedMachine machine;
    const Definition definition = define([&](State& state) {
      const std::uint64_t lump = divisor == 0 ? 777 : state.iterations() / divisor + 1;
      machine.slices(state, [&](auto count, auto /*done*/) {
        const std::uint64_t excess = (lump - count % lump) % lump;
        state.extend_slice(excess);
        return 4.0 * static_cast<double>(count + excess);
      });
    });
    check_samples(measure_alone(machine, definition), 4);
  }
}

TEST_CASE("a few costly iterations do not cut a long call into countless slices") {
  ScriptedMachine machine;
  const auto reply = measure_alone(
      machine, define([&](State& state) { machine.slices(state, two_costs(4, 3 * ms, 20)); }));
  CHECK(reply.round.samples.back().ns_per_iteration() == Approx(20).epsilon(0.01));
  CHECK(reply.round.warmup.size() < 5000);
}

TEST_CASE("work that is sized by the count, or that grows in a batch of any length, is marked") {
  ScriptedMachine machine;
  CHECK(measure_alone(machine, define([&](State& state) {
                        machine.slices(state, static_cast<double>(state.iterations()));
                      }))
            .round.count_dependent);

  Definition growing = define([&](State& state) {
    machine.slices(state, [](auto count, auto done) { return 1.0 * count * (2 * done + count); });
  });
  growing.min_seconds = 0.5;
  CHECK(measure_alone(machine, growing).round.count_dependent);
}

TEST_CASE("calibration ends when a function completes less than it is asked for") {
  ScriptedMachine machine;
  int calls = 0;
  const auto reply = measure_alone(machine, define([&](State& state) {
                                     REQUIRE(++calls < 1000);
                                     state.start();
                                     machine.true_ns += 50 * us;
                                     state.stop();
                                     state.completed(1000);
                                   }));
  check_samples(reply, 50);
}

TEST_CASE("a pause may stay open from one iteration to the next") {
  ScriptedMachine machine;
  machine.step_ns = 1;
  machine.read_ns = 1;
  const auto reply = measure_alone(machine, define([&](State& state) {
                                     bool paused = false;
                                     for (auto _ : state) {
                                       if (std::exchange(paused, true)) {
                                         state.resume();
                                       }
                                       machine.true_ns += 50 * us;
                                       state.pause();
                                       machine.true_ns += 80 * us;
                                     }
                                   }));
  check_samples(reply, 50 * us);
}

TEST_CASE("a call waits for its turns, and runs its whole count even if they end early") {
  ScriptedMachine machine;
  std::vector<protocol::Request> requests{
      {Operation::Finish, "it", {}, 11},
      {Operation::Sample, "it", {}, {}, {.lead_in = 2, .batches_ahead = 30}}};
  std::vector<protocol::Reply> replies;
  int calls = 0;
  const Definition definition = define([&](State& state) {
    ++calls;
    const double began_ns = machine.true_ns;
    std::uint64_t ran = 0;
    machine.slices(state, [&](auto count, auto /*done*/) {
      ran += count;
      return 5.0 * static_cast<double>(count);
    });
    CHECK(ran == state.iterations());
    state.checksum(ran);
    state.counter("own clock", (machine.true_ns - began_ns) / static_cast<double>(ran));
  });
  Agent agent(machine, {{"it", &definition, {}}}, [&](const protocol::Reply& reply) {
    replies.push_back(reply);
    machine.true_ns += 1 * s;
    const protocol::Request next = requests.back();
    requests.pop_back();
    return std::optional(next);
  });
  ask(agent, {Operation::Prepare, "it"});
  calls = 0;
  const auto last = ask(agent, {Operation::Sample, "it", {}, {}, {.batches_ahead = 33}});
  REQUIRE(replies.size() == 2);
  for (const protocol::Reply& reply : replies) {
    CHECK(reply.round.samples.size() == 1);
    check_samples(reply, 5);
  }
  CHECK(last.done);
  CHECK(last.round.checksum == "000000000000000b");
  CHECK(last.round.counters.at(0).value.value() == Approx(5).epsilon(0.01));
  CHECK(calls == 2);
}
